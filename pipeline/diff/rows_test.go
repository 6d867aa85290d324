package diff

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/refig/refig/figures/table"
)

func numbers(x, y []float64) *table.Table {
	return table.New(table.Numbers("x", x), table.Numbers("y", y))
}

func TestRowsAreMatchedSensibly(t *testing.T) {
	nan, old := math.NaN(), numbers([]float64{1, 2, 3}, []float64{10, 20, 30})
	for want, now := range map[string]*table.Table{
		"[] []":                                         table.New(table.Integers("x", []int64{1, 2, 3}), table.Integers("y", []int64{10, 20, 30})),
		"[rows reordered] []":                           numbers([]float64{3, 1, 2}, []float64{30, 10, 20}),
		"[1 row removed] []":                            numbers([]float64{2, 3}, []float64{20, 30}),
		"[3 rows removed] []":                           numbers(nil, nil),
		"[] [{x 3 of 3 3 6 +3 (+100%) row 3}]":          numbers([]float64{1.5, 4, 6}, []float64{10, 20, 30}),
		"[] [{y 1 of 3 20 missing  row 2 (x = 2)}]":     numbers([]float64{1, 2, 3}, []float64{10, nan, 30}),
		"[] [{y 3 of 3 20 15 -5 (-25%) row 2 (x = 2)}]": numbers([]float64{1, 2, 3}, []float64{nan, 15, 31}),
		"[column z added column x removed column y removed 2 rows removed] []": table.New(table.Numbers("z", []float64{1})),
	} {
		var s Sidecar
		s.compare(old, now)
		if fmt.Sprint(s.Shape, s.Columns) != want {
			t.Errorf("got %v %v, want %s", s.Shape, s.Columns, want)
		}
	}
}

// In a crossed sweep whose every result changed, the two swept columns still tell the rows apart.
func TestCrossedSweepsAreMatchedByTheirKeys(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	grid := func(as, bs []float64, shift float64) *table.Table {
		var a, b, y []float64
		for _, i := range as {
			for _, j := range bs {
				a = append(a, i)
				b = append(b, j)
				y = append(y, 100*i+j+shift)
			}
		}
		return table.New(table.Numbers("a", a), table.Numbers("b", b), table.Numbers("y", y))
	}
	all := []float64{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20}
	for range 20 {
		i := random.IntN(4)
		var s Sidecar
		s.compare(grid(all[:3], slices.Delete(slices.Clone(all), i, i+1), 0), grid(all[:3], all, 0.5))
		if fmt.Sprint(s.Shape) != "[3 rows added]" || len(s.Columns) != 1 || s.Columns[0].Cells != "57 of 57" {
			t.Fatalf("without b = %d: %+v", i+1, s)
		}
	}
}

func BenchmarkMillionRows(b *testing.B) {
	x, y, z := make([]float64, 1e6), make([]float64, 1e6), make([]float64, 1e6)
	for i := range x {
		x[i], y[i], z[i] = float64(i), math.Sqrt(float64(i)), math.Cbrt(float64(i))
	}
	for b.Loop() {
		new(Sidecar).compare(numbers(x, y), numbers(x, z))
	}
}
