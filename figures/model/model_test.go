package model_test

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
)

type Range struct {
	NMax int `min:"1" max:"9"`
	NMin int `default:"0"`
}

func (r Range) Validate() error {
	if r.NMin > r.NMax {
		return model.Errorf("n_min", "n_min passes n_max")
	}
	return nil
}

type params struct {
	Range
	Rate   float64   `default:"0.5" above:"0" below:"1"`
	Law    string    `default:"iid" enum:"iid|sensor"`
	Levels []float64 `default:"0.25, 0.75"`
	Cap    *float64  `name:"ceiling"`
	UseSGD bool      `default:"true"`
}

type row struct {
	N      int
	Echo   string
	Capped *float64
}

var counting = model.Rows("counting", "", func(p params) (rows []row, err error) {
	for n := p.NMin; n < p.NMax; n++ {
		rows = append(rows, row{n, fmt.Sprint(p.Rate, " ", p.Law, " ", p.Levels, " ", p.UseSGD), p.Cap})
	}
	return rows, nil
})

func numbers(xs ...float64) (values []table.Value) {
	for _, x := range xs {
		values = append(values, table.NumberValue(x))
	}
	return values
}

func text(s string) []table.Value { return []table.Value{table.TextValue(s)} }

func sweep(name string, values ...int64) *table.Table { return table.New(table.Integers(name, values)) }

func run(t *testing.T, m *model.Model, call model.Call, want string) model.Result {
	t.Helper()
	result, err := m.Run(call)
	if err != nil {
		t.Fatal(err)
	}
	if got := string(tablecsv.Encode(result.Rows)); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
	return result
}

func TestStructsDescribeAModel(t *testing.T) {
	var got []string
	for _, p := range counting.Params {
		got = append(got, fmt.Sprint(p.Name, " ", p.Type, " ", p.Required))
	}
	want := []string{"n_max integer true", "n_min integer false", "rate number false", "law text false",
		"levels number false", "ceiling number false", "use_sgd bool false"}
	if !slices.Equal(got, want) {
		t.Errorf("parameters = %q", got)
	}
	if schema := counting.Schema(); schema.Len() != 0 || !slices.Equal(schema.Names(), []string{"n", "echo", "capped"}) {
		t.Errorf("schema = %v", schema.Names())
	}
	if counting.Package != code.Module+"/figures/model_test" {
		t.Errorf("package = %s", counting.Package)
	}
}

func TestStructsThatCannotBeDescribedPanic(t *testing.T) {
	type badTag struct {
		N int `default:"many"`
	}
	for want, define := range map[string]func(){
		"float32": func() { model.Row("m", "", func(struct{ X float32 }) (r row, _ error) { return }) },
		"a slice": func() { model.Row("m", "", func(params) (r struct{ X []int }, _ error) { return }) },
		`"many"`:  func() { model.Row("m", "", func(badTag) (r row, _ error) { return }) },
	} {
		t.Run(want, func(t *testing.T) {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("panic = %s", got)
				}
			}()
			define()
		})
	}
}

func TestDefaultsAndGivenValuesReachTheFunction(t *testing.T) {
	result := run(t, counting, model.Call{Points: sweep("n_max", 1, 2)},
		"n,echo,capped\n0,0.5 iid [0.25 0.75] true,\n0,0.5 iid [0.25 0.75] true,\n1,0.5 iid [0.25 0.75] true,\n")
	if !slices.Equal(result.Counts, []int{1, 2}) {
		t.Errorf("counts = %v", result.Counts)
	}
	run(t, counting, model.Call{Fixed: model.Args{
		"n_max": numbers(1), "rate": numbers(0.1), "law": text("sensor"), "levels": numbers(3),
		"ceiling": {table.IntegerValue(7)}, "use_sgd": {table.BoolValue(false)},
	}}, "n,echo,capped\n0,0.1 sensor [3] false,7\n")
}

func TestMistakesBlameTheirParameter(t *testing.T) {
	for _, c := range []struct {
		param  string
		values []table.Value
		want   string
	}{
		{"n_min", numbers(1.5), "n_min must be a whole number, not 1.5"},
		{"n_min", numbers(3), "n_min passes n_max"},
		{"n_max", numbers(1), "n_max is both fixed and swept"},
		{"rate", numbers(0), "rate must be > 0, not 0"},
		{"rate", numbers(1), "rate must be < 1, not 1"},
		{"rate", numbers(math.NaN()), "rate has no value"},
		{"rate", numbers(0.1, 0.2), "rate takes one value; to run several, sweep it"},
		{"rate", text("0.1"), `rate must be a number, not the text "0.1"`},
		{"levels", numbers(1, math.Inf(1)), "levels must be finite, not inf"},
		{"law", text("IID"), `law cannot be "IID"`},
		{"rat", numbers(1), `counting has no parameter "rat"`},
	} {
		err := counting.Check(model.Call{Fixed: model.Args{c.param: c.values}, Points: sweep("n_max", 9, 1, 2)})
		if blamed, ok := errors.AsType[*model.ParamError](err); !ok || blamed.Param != c.param || err.Error() != c.want {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestAllMistakesShowAtOnce(t *testing.T) {
	err := counting.Check(model.Call{Fixed: model.Args{"rate": numbers(2)}, Input: table.New()})
	want := "counting takes no input table\nrate must be < 1, not 2\ncounting needs the parameter \"n_max\""
	if fmt.Sprint(err) != want {
		t.Errorf("got %v", err)
	}
}

func TestAFailureNamesItsPoint(t *testing.T) {
	m := model.Row("fragile", "", func(p struct{ N int }) (row, error) {
		if p.N < 0 {
			return row{}, errors.New("negative")
		}
		return row{N: 6 / p.N}, nil
	})
	for n, want := range map[int64]string{-1: "negative", 0: "fragile panicked: runtime error: integer divide by zero"} {
		result, err := m.Run(model.Call{Points: sweep("n", 1, 2, n, 3)})
		if failed, ok := errors.AsType[*model.PointError](err); !ok || failed.Point != 2 || !strings.HasPrefix(err.Error(), want) || result.Rows != nil {
			t.Errorf("at n = %d: %v", n, err)
		}
	}
}

func TestAStageRunsAgainOnlyWhenItsParametersChange(t *testing.T) {
	var prepared []int
	m := model.Staged("sum", "", func(p struct{ A int }) (func(struct{ B int }) (struct{ Sum int }, error), error) {
		prepared = append(prepared, p.A)
		return func(q struct{ B int }) (struct{ Sum int }, error) { return struct{ Sum int }{p.A + q.B}, nil }, nil
	})
	points := table.New(table.Integers("a", []int64{10, 10, 20, 20}), table.Integers("b", []int64{1, 2, 2, 3}))
	if run(t, m, model.Call{Points: points}, "sum\n11\n12\n22\n23\n"); !slices.Equal(prepared, []int{10, 20}) {
		t.Errorf("prepared %v", prepared)
	}
}

func TestTablesOfPointsAreStacked(t *testing.T) {
	m := model.Table("open", "", func(p struct{ N int }) (*table.Table, error) {
		return table.New(table.Integers("n", []int64{int64(p.N)}), table.Integers(fmt.Sprint("x", p.N), make([]int64, (p.N+1)/2))), nil
	})
	run(t, m, model.Call{Points: sweep("n", 1, 2)}, "n,x1,x2\n1,0,\n2,,0\n")
	if _, err := m.Run(model.Call{Points: sweep("n", 3)}); err == nil || m.Schema() != nil {
		t.Errorf("columns of two lengths gave %v", err)
	}
}

func TestInput(t *testing.T) {
	type params struct {
		Data model.Input
		Of   string `column:"true"`
	}
	m := model.Row("count", "", func(p params) (r struct{ N int }, err error) {
		columns, err := p.Data.Numbers(p.Of)
		if err == nil {
			r.N = len(columns[0])
		}
		return r, err
	})
	input := table.New(table.Numbers("x", []float64{1, math.NaN(), 3}), table.Numbers("y", []float64{1, math.Inf(1), 3}), table.Texts("s", []string{"a", "b", "c"}))
	result := run(t, m, model.Call{Fixed: model.Args{"of": text("x")}, Input: input}, "n\n2\n")
	if !slices.Equal(result.Notes[0], []string{"left out 1 of 3 input rows for their missing values"}) {
		t.Errorf("notes = %v", result.Notes)
	}
	for column, want := range map[string]string{"y": "infinite in row 2", "s": "holds text", "z": `no column "z"`} {
		if _, err := m.Run(model.Call{Fixed: model.Args{"of": text(column)}, Input: input}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("of = %s: %v", column, err)
		}
	}
	if err := m.Check(model.Call{Fixed: model.Args{"of": text("x")}}); fmt.Sprint(err) != "count needs an input table" {
		t.Errorf("with no input: %v", err)
	}
}
