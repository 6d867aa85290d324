package draw

import (
	"math"
	"strings"
	"testing"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/table"
)

func args(values map[string]float64) model.Args {
	all := model.Args{}
	for name, x := range values {
		all[name] = []table.Value{table.NumberValue(x)}
	}
	return all
}

// twoExamples is the stylized design at n = d0 = 2, with an incomplete row between.
var twoExamples = table.New(
	table.Integers("a", []int64{1, 5, 1}),
	table.Numbers("s", []float64{1, math.NaN(), 1}),
	table.Numbers("b", []float64{1, 5, -1}),
)

func TestAnInputStandsForTheDesignThatItSpellsOut(t *testing.T) {
	for _, m := range Models {
		given := map[string]float64{"gamma": 3}
		for _, name := range []string{"r", "cap", "lambda", "factor"} {
			if m.Param(name) != nil {
				given[name] = 0.02
			}
		}
		got := expect.Must(m.Run(model.Call{Fixed: args(given), Input: twoExamples}))
		if len(got.Notes[0]) != 1 || !strings.Contains(got.Notes[0][0], "1 of 3") {
			t.Errorf("%s noted %v", m.Name, got.Notes)
		}

		given["n"], given["d0"] = 2, 2
		design := args(given)
		for _, name := range []string{"signal", "lengths", "directions"} {
			design[name] = []table.Value{table.TextValue(Stylized)}
		}
		for j, column := range expect.Must(m.Run(model.Call{Fixed: design})).Rows.Columns {
			for i, want := range column.AsFloats() {
				if x := got.Rows.Columns[j].AsFloats()[i]; math.Abs(x-want) > 1e-12 || math.IsNaN(x) != math.IsNaN(want) {
					t.Errorf("%s: %s = %v, want %v", m.Name, column.Name, x, want)
				}
			}
		}
	}
}

func TestADrawNeedsADesignOrAnInput(t *testing.T) {
	m, gamma := Models[0], args(map[string]float64{"gamma": 3})
	expect.Blames(t, "n", m.Check(model.Call{Fixed: gamma}))
	expect.Blames(t, "n", m.Check(model.Call{Fixed: args(map[string]float64{"gamma": 3, "n": 3, "d0": 2})}))
	expect.Blames(t, "d0", m.Check(model.Call{Fixed: args(map[string]float64{"gamma": 3, "d0": 2}), Input: twoExamples}))
	expect.Blames(t, "input", m.Check(model.Call{Fixed: gamma, Input: table.New(twoExamples.Columns[0])}))
	for _, input := range []*table.Table{
		table.New(),
		twoExamples.Take(nil),
		table.New(twoExamples.Columns[1]),
		table.New(twoExamples.Columns[1], table.Texts("name", []string{"x", "y", "z"})),
	} {
		expect.Blames(t, "input", expect.ErrorOf(m.Run(model.Call{Fixed: gamma, Input: input})))
	}
}
