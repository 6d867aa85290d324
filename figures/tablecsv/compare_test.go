package tablecsv

import (
	"math"
	"strconv"
	"testing"

	"github.com/refig/refig/figures/table"
)

func TestSlackIsOneUnitAtEveryMagnitude(t *testing.T) {
	for power := -300; power <= 300; power++ {
		at := func(digits string) float64 {
			x, _ := strconv.ParseFloat(digits+"e"+strconv.Itoa(power), 64)
			return x
		}
		for _, c := range []struct {
			a, b string
			want bool
		}{
			{"1", "1.0000001", true}, {"1", "1.0000002", false}, {"-3.1415926", "-3.1415927", true},
			{"9.9999999", "10", true}, {"9.9999998", "10", false}, {"9.9999997", "9.9999999", false}, {"1", "-1", false},
		} {
			if s := (Slack{Digits: 8}); s.allows(at(c.a), at(c.b)) != c.want || s.allows(at(c.b), at(c.a)) != c.want {
				t.Fatalf("%s and %s at 1e%d: want %v", c.a, c.b, power, c.want)
			}
		}
	}
}

func TestNoSlackCoversZeroInfinityOrMissing(t *testing.T) {
	for _, pair := range [][2]float64{{0, 1e-30}, {math.Inf(1), 1e308}, {math.Inf(1), math.Inf(-1)}, {math.NaN(), 1}} {
		if (Slack{Digits: 1, Relative: 0.5}).allows(pair[0], pair[1]) {
			t.Errorf("%v counts as equivalent", pair)
		}
	}
}

func TestCompareTalliesCells(t *testing.T) {
	nan := math.NaN()
	found := table.New(table.Numbers("x", []float64{nan, 1.01, 2.1, 3}), table.Texts("s", []string{"a", "b", "", "d"}), table.Integers("n", []int64{1, 2, 3, 1000}))
	want := table.New(table.Numbers("x", []float64{nan, 1, 2, 3}), table.Texts("s", []string{"a", "b", "c", "d"}), table.Integers("n", []int64{1, 2, 3, 1001}))
	wide := Slack{Relative: 0.1}
	beyond, within := Compare(found, want, []Slack{wide, wide, wide})
	if got := beyond.String(); got != `row 3, column s: published nothing, recomputed "c" (the first of 2 cells)` {
		t.Error(got)
	}
	if within.Count != 2 || within.First.Row != 2 || math.Abs(within.Largest-0.05) > 1e-12 {
		t.Errorf("%+v", within)
	}
}
