package sweep

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refig/refig/figures/table"
)

func spell(c *table.Column) string {
	var texts []string
	for i := range c.Len() {
		texts = append(texts, c.Value(i).String())
	}
	return fmt.Sprint(c.Type, texts)
}

func TestGrids(t *testing.T) {
	for _, test := range []struct {
		axis  Axis
		param table.Type
		want  string
	}{
		{Axis{From: new(0.0), To: new(0.3), Step: new(0.1)}, "", "number[0 0.1 0.2 0.3]"},
		{Axis{From: new(-0.3), To: new(0.1), Step: new(0.1)}, "", "number[-0.3 -0.2 -0.1 0 0.1]"},
		{Axis{From: new(3.0), To: new(1.0)}, "", "integer[3 2 1]"},
		{Axis{From: new(1.0), To: new(6.0), Step: new(2.0)}, table.Number, "number[1 3 5]"},
		{Axis{From: new(0.0), To: new(1.0), Points: new(4)}, "", "number[0 0.33333333 0.66666667 1]"},
		{Axis{From: new(1e-3), To: new(10.0), Points: new(5), Scale: "log"}, "", "number[0.001 0.01 0.1 1 10]"},
		{Axis{From: new(1.0), To: new(4.0), Points: new(9), Scale: "log"}, table.Integer, "integer[1 2 3 4]"},
		{Axis{List: []table.Value{table.IntegerValue(1), table.NumberValue(0.123456789012)}}, "", "number[1 0.123456789012]"},
		{Axis{From: new(1.0), To: new(2.0), Step: new(-1.0)}, "", "never gets from 1 to 2"},
		{Axis{From: new(1.0), To: new(1.0), Step: new(0.0)}, "", "never gets"},
		{Axis{From: new(0.0), To: new(2.0), Points: new(3), Scale: "log"}, "", "above zero"},
		{Axis{From: new(0.5), To: new(2.0)}, "", "needs step or points"},
		{Axis{From: new(1.0), To: new(1.00000001), Points: new(5)}, "", "repeats 1 at 8 significant digits"},
		{Axis{From: new(0.0), To: new(1e300), Step: new(1e-300)}, "", "the limit"},
		{Axis{List: []table.Value{table.IntegerValue(1), table.TextValue("a")}}, "", "mixes integer"},
	} {
		column, err := test.axis.Column("x", test.param, 8)
		got := fmt.Sprint(err)
		if err == nil {
			got = spell(column)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%v gives %s, want %s", test.axis, got, test.want)
		}
	}
}

// NumPy: u = np.unique(np.rint(np.geomspace(1, 49999, 240))); len(u), u.sum()
func TestThePublishedGrid(t *testing.T) {
	column, err := Axis{From: new(1.0), To: new(49999.0), Points: new(240), Scale: "log"}.Column("n", table.Integer, 8)
	if err != nil {
		t.Fatal(err)
	}
	var sum int64
	for _, n := range column.Ints {
		sum += n
	}
	if column.Len() != 193 || sum != 1129388 {
		t.Errorf("%d sizes that sum to %d", column.Len(), sum)
	}
}

func TestCrossAndJoin(t *testing.T) {
	s := Sweep{Axes: map[string]Axis{"b": {From: new(1.0), To: new(3.0)}, "a": {List: []table.Value{table.TextValue("p"), table.TextValue("q")}}}}
	points, err := s.Cross(nil, 8)
	if err != nil {
		t.Fatal(err)
	}
	joined, err := Join(points, table.New(table.Numbers("b", []float64{1, 1, 3, 3}), table.Texts("y", []string{"w", "x", "y", "z"})), []int{2, 0, 1, 0, 0, 1})
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(joined.Names(), spell(joined.Columns[0]), spell(joined.Columns[1])); got != "[a b y]text[p p p q]integer[1 1 3 3]" {
		t.Error(got)
	}
	if _, err := Join(points, table.New(table.Numbers("b", []float64{7})), []int{1}); err == nil {
		t.Error("a result that contradicts its parameter was dropped")
	}
}
