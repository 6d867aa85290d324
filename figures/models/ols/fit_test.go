package ols

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/models/lstsq"
	"github.com/refig/refig/figures/random"
	"github.com/refig/refig/figures/table"
)

// readNIST returns a reference set's data, which start on line 61, and the certified terms above them.
func readNIST(t *testing.T, name string) (data lstsq.Data, certified []Term) {
	text, err := os.ReadFile("../../../../shared/data/nist/" + name + ".dat")
	if err != nil {
		t.Skip(err)
	}
	number := func(s string) float64 { return expect.Must(strconv.ParseFloat(s, 64)) }
	columns := make([]lstsq.Column, 0, 7)
	for i, line := range strings.Split(string(text), "\n") {
		fields := strings.Fields(line)
		if i < 60 {
			if len(fields) == 3 && fields[0][0] == 'B' {
				certified = append(certified, Term{fields[0], number(fields[1]), number(fields[2])})
			}
			continue
		}
		for j, field := range fields {
			columns = columns[:len(fields)]
			columns[j] = lstsq.Column{Name: fmt.Sprint("x", j), Values: append(columns[j].Values, number(field))}
		}
	}
	return lstsq.Data{Target: columns[0], Features: columns[1:]}, certified
}

func TestNIST(t *testing.T) {
	for _, c := range []struct {
		name    string
		params  FitParams
		derived int     // powers given as columns
		numpy   float64 // the digits of NumPy 2.5's lstsq in its worst estimate, with the better of rcond = None and 1e-300
	}{
		{"Norris", FitParams{true, 1}, 0, 12.84},
		{"NoInt1", FitParams{false, 1}, 0, 14.715},
		{"Longley", FitParams{true, 1}, 0, 10.99},
		{"Wampler1", FitParams{true, 5}, 0, 9.78},
		{"Filip", FitParams{true, 10}, 0, 5.41},
		{"Filip", FitParams{true, 1}, 10, 5.41},
	} {
		data, certified := readNIST(t, c.name)
		for power := 2; power <= c.derived; power++ {
			column := lstsq.Column{Name: fmt.Sprint("power", power)}
			for _, x := range data.Features[0].Values {
				column.Values = append(column.Values, math.Pow(x, float64(power)))
			}
			data.Features = append(data.Features, column)
		}
		digits := func(got, want float64) float64 {
			if got == want {
				return 15
			}
			return min(-math.Log10(math.Abs(got/want-1)), 15)
		}
		terms, estimates, errors := expect.Must(Fit(data, c.params)), 15.0, 15.0
		for j, want := range certified {
			estimates, errors = min(estimates, digits(terms[j].Estimate, want.Estimate)), min(errors, digits(terms[j].StdError, want.StdError))
		}
		t.Logf("%s: %.3f digits in the estimates, %.2f in the standard errors", c.name, estimates, errors)
		if len(terms) != len(certified) || !(estimates >= c.numpy && errors >= c.numpy) {
			t.Errorf("%s: fewer digits than NumPy's %v", c.name, c.numpy)
		}
	}
}

func TestFitOnTables(t *testing.T) {
	numbers := func(name string, values ...float64) *table.Column { return table.Numbers(name, values) }
	nan := math.NaN()
	x, y := numbers("x", 1, 2, 3, 4, 5), numbers("y", 2, 4, 6, 8, 10)
	start, end := numbers("start", 1.7e9+0.1, 1.7e9+5e3, 1.7e9+2e4, 1.7e9+9e4, 1.7e9+1e5), numbers("end", 1.7e9+30.3, 1.7e9+5010.7, 1.7e9+20099.1, 1.7e9+90007.9, 1.7e9+100055.3)
	for _, c := range []struct {
		columns  []*table.Column
		features []string
		want     string
	}{
		{[]*table.Column{x, y}, nil, "[intercept x] [0 2] [0 0]"},
		{[]*table.Column{numbers("x", 1, 2, nan), numbers("y", 3, 5, 9)}, nil, "[1 2] [NaN NaN] map[0:[left out 1 of 3 input rows"},
		{[]*table.Column{x, y, table.Texts("id", strings.Fields("a b c d e"))}, nil, "1 of the columns are not used as features"},
		{[]*table.Column{x, y, numbers("c", 0.1, 0.1, 0.1, 0.1, 0.1)}, nil, `"c" is constant`},
		{[]*table.Column{x, y, numbers("z", 0, 0, 0, 0, 0)}, nil, `"z" is zero in every row`},
		{[]*table.Column{x, y, numbers("w", 0.1, 0.2, 0.3, 0.4, 0.5)}, nil, `"w" is, to within round-off, a linear combination of "x", so`},
		{[]*table.Column{y, numbers("a", 1, 0, 1, 0, 0), numbers("b", 0, 1, 0, 1, 1)}, nil, `"b" is, to within round-off, a linear combination of "intercept", "a"`},
		{[]*table.Column{y, start, end, numbers("took", 30.2, 10.7, 99.1, 7.9, 55.3)}, nil, `"took" is, to within round-off, a linear combination of "start", "end"`},
		{[]*table.Column{numbers("x", 1), numbers("y", 1)}, nil, "1 complete rows, too few to estimate 2 terms"},
		{[]*table.Column{numbers("x"), numbers("y")}, nil, "0 complete rows"},
		{[]*table.Column{x, y, numbers("blank", nan, nan, nan, nan, nan)}, nil, `"blank" of the input is empty`},
		{[]*table.Column{y, numbers("big", 1, 2, 1e300, 4, 5)}, nil, `"big" is 1e+300 in row 3`},
		{[]*table.Column{y, numbers("tiny", 0, 0, 1e-300, 0, 0)}, nil, `"tiny" stays within`},
		{[]*table.Column{y}, nil, "no numeric column besides the target"},
		{[]*table.Column{x, y}, []string{"x", "y"}, `lists the target "y"`},
		{[]*table.Column{x, y}, []string{"x", "X"}, `lists "X" twice`},
	} {
		args := model.Args{"target": {table.TextValue("y")}}
		for _, name := range c.features {
			args["features"] = append(args["features"], table.TextValue(name))
		}
		fit := Models[slices.IndexFunc(Models, func(m *model.Model) bool { return m.Name == "ols.fit" })]
		result, err := fit.Run(model.Call{Fixed: args, Input: table.New(c.columns...)})
		got := fmt.Sprint(err)
		if rows := result.Rows; err == nil {
			got = fmt.Sprint(rows.Column("term").Texts, rows.Column("estimate").Floats, rows.Column("std_error").Floats, result.Notes)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func BenchmarkFit(b *testing.B) {
	stream, columns := random.New(1), make([]lstsq.Column, 21)
	for j := range columns {
		for range 200_000 {
			columns[j].Values = append(columns[j].Values, stream.Normal())
		}
	}
	for b.Loop() {
		expect.Must(Fit(lstsq.Data{Target: columns[0], Features: columns[1:]}, FitParams{true, 1}))
	}
}

func ExampleFit() {
	terms, _ := Fit(lstsq.Data{
		Target:   lstsq.Column{Name: "y", Values: []float64{1, 3, 2, 5}},
		Features: []lstsq.Column{{Name: "x", Values: []float64{0, 1, 2, 3}}},
	}, FitParams{Intercept: true, Degree: 1})
	for _, t := range terms {
		fmt.Printf("%s %.2f ± %.2f\n", t.Term, t.Estimate, t.StdError)
	}
	// Output:
	// intercept 1.10 ± 0.97
	// x 1.10 ± 0.52
}
