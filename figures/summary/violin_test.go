package summary

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func outlineOf(t *testing.T, s Spec, values []float64) (at, density []float64) {
	t.Helper()
	s.Kind = Violin
	out := apply(t, s, of(values...))
	return out.Column(Value).Floats[1:], out.Column(Density).Floats[1:]
}

func TestViolinMatchesSciPy(t *testing.T) {
	_, density := outlineOf(t, Spec{}, skewed)
	for i, want := range map[int]float64{0: 0.01425991816203751, len(density) - 1: 0.006108899724964548} {
		if math.Abs(density[i]/want-1) > 1e-4 {
			t.Errorf("density %v, want %v", density[i], want)
		}
	}
}

func TestViolinMatchesTheSumOfKernels(t *testing.T) {
	spread := bell(500)
	for i, x := range spread {
		spread[i] = math.Exp(3 * x)
	}
	for _, c := range []struct {
		s      Spec
		values []float64
	}{
		{Spec{}, bell(2000)},
		{Spec{}, append(bell(2000), 1e6)},
		{Spec{}, []float64{1, 2}},
		{Spec{Bandwidth: 0.01}, skewed},
		{Spec{Log: true}, spread},
	} {
		at, density := outlineOf(t, c.s, c.values)
		if !slices.IsSorted(at) || at[0] != slices.Min(c.values) || at[len(at)-1] != slices.Max(c.values) || len(at) > 500 {
			t.Errorf("%+v: %d points from %v to %v", c.s, len(at), at[0], at[len(at)-1])
		}
		if c.s.Log {
			for _, xs := range [][]float64{at, c.values} {
				for i, x := range xs {
					xs[i] = math.Log10(x)
				}
			}
		}
		n, h := float64(len(c.values)), c.s.Bandwidth
		if h == 0 {
			h = stat.StdDev(c.values, nil) * math.Pow(n, -0.2)
		}
		for i, x := range at {
			want := 0.0
			for _, v := range c.values {
				want += math.Exp(-(x-v)*(x-v)/(2*h*h)) / (n * h * math.Sqrt(2*math.Pi))
			}
			if !(math.Abs(density[i]-want) < 3e-4*slices.Max(density)) {
				t.Fatalf("%+v: the density at %v is %v, want %v", c.s, x, density[i], want)
			}
		}
	}
}

func TestViolinOfOneValueIsOnlyItsBox(t *testing.T) {
	if got, want := show(apply(t, Spec{Kind: Violin}, of(4, 4))), "2,4,4,4,4,4,,"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
