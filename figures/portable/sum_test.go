package portable

import (
	"math"
	"math/big"
	"testing"
)

func TestSum(t *testing.T) {
	r := stream()
	values, exact := make([]float64, 10_000), new(big.Float).SetPrec(300)
	for i := range values {
		values[i] = sample(r, -20, 20)
		exact.Add(exact, big.NewFloat(values[i]))
	}
	want, _ := exact.Float64()
	for _, c := range []struct {
		values []float64
		want   float64
	}{
		{values, want},
		{nil, 0},
		{[]float64{1, 1e100, 1, -1e100}, 2},
		{[]float64{1, math.Inf(-1), 2}, math.Inf(-1)},
		{[]float64{1e308, 1e308}, math.Inf(1)},
		{[]float64{1, math.NaN()}, math.NaN()},
	} {
		if got := Sum(c.values); ulps(got, c.want) != 0 {
			t.Errorf("Sum of %d values = %v, want %v", len(c.values), got, c.want)
		}
	}
}

func TestMeanSD(t *testing.T) {
	if mean, sd := MeanSD([]float64{1e9 + 1, 1e9 + 4, 1e9 + 7}); mean != 1e9+4 || sd != 3 {
		t.Errorf("got %v ± %v", mean, sd)
	}
	if mean, sd := MeanSD([]float64{5}); mean != 5 || !math.IsNaN(sd) {
		t.Errorf("one value gave %v ± %v", mean, sd)
	}
}
