package table

import (
	"fmt"
	"math"
	"testing"
)

func TestColumnMatchesCaseOnlyIfUnique(t *testing.T) {
	table := New(Numbers("Loss", nil), Numbers("n", nil), Numbers("N", nil), Numbers("aB", nil), Numbers("Ab", nil))
	for name, want := range map[string]*Column{"loss": table.Columns[0], "n": table.Columns[1], "N": table.Columns[2], "ab": nil, "x": nil} {
		if got := table.Column(name); got != want {
			t.Errorf("%s finds %v", name, got)
		}
	}
}

func TestStack(t *testing.T) {
	stacked, err := Stack(
		New(Integers("x", []int64{1, MissingInt}), Numbers("s", []float64{math.NaN(), math.NaN()})),
		New(Texts("s", []string{"a"}), Numbers("x", []float64{1e-7}), Integers("new", []int64{1 << 60})))
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, c := range stacked.Columns {
		got += fmt.Sprintf("%s %s %q; ", c.Name, c.Type, []Value{c.Value(0), c.Value(1), c.Value(2)})
	}
	if want := `x number ["1" "" "1e-07"]; s text ["" "" "a"]; new integer ["" "" "1152921504606846976"]; `; got != want {
		t.Errorf("got %s", got)
	}
	if _, err := Stack(New(Integers("x", []int64{1})), New(Texts("x", []string{"a"}))); err == nil {
		t.Error("numbers stacked on text")
	}
}
