package manifest

import (
	"slices"
	"strings"
	"testing"
)

func TestKeysDoNotRunTogether(t *testing.T) {
	seen := map[Key]bool{}
	for _, in := range []Inputs{{}, {"": ""}, {"a": "bc"}, {"ab": "c"}, {"a": "b", "c": ""}, {"a": "b1:c0:"}} {
		if seen[in.Key()] {
			t.Errorf("%q has another's key", in)
		}
		seen[in.Key()] = true
	}
}

func TestChanges(t *testing.T) {
	long := strings.Repeat("é", 200)
	old := Inputs{"params.gamma": "30", "file a.csv": "1", "library gonum": "v1", "title": long + "a", "x.scale": "log", "same": "1"}
	now := Inputs{"params.gamma": "31", "file a.csv": "2", "library gonum": "v2", "title": long + "b", "file b.csv": "3", "y.scale": "log", "same": "1"}
	want := []string{"file a.csv changed", "file b.csv added", "library gonum v1 → v2", "gamma 30 → 31",
		"title …" + long[:40] + "a → …" + long[:40] + "b", "x.scale removed", "y.scale set to log"}
	if got := now.Changes(old); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	one := Inputs{"layer.1.x": "a"}
	two := Inputs{"layer.1.x": "a", "layer.2.x": "b", "layer.2.y": "c", "code extra": "1"}
	if got := slices.Concat(two.Changes(one), one.Changes(two)); !slices.Equal(got, []string{"layer.2 added", "layer.2 removed"}) {
		t.Errorf("got %q", got)
	}
	if got := (Inputs{"code extra": "1"}).Changes(nil); !slices.Equal(got, []string{"code extra added"}) {
		t.Errorf("got %q", got)
	}
}
