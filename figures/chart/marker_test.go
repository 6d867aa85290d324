package chart_test

import (
	"bytes"
	"testing"
)

func TestALineBeyondTheRangeLeavesATriangle(t *testing.T) {
	for ys, want := range map[string]bool{"[1, 2, 3]": false, "[1, 20, 3]": true, "[1, 2, 30]": true, "[-10, 2, 3]": true} {
		l := mustLayOut(t, `y.range = [0, 5]
			layer = [{ mark = "line", x = [1, 2, 3], y = `+ys+` }]`, "")
		_, line, _ := bytes.Cut(encode(t, l, "svg"), []byte(`"line`))
		if got := bytes.Contains(line, []byte("<use")); got != want {
			t.Errorf("%s: has a triangle: %v", ys, got)
		}
	}
}
