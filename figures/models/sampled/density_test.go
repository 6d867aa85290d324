package sampled

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestDensitiesMatchGonum(t *testing.T) {
	for _, x := range []float64{0.6, 0.97, 1, 1.3} {
		near(t, "signal density", expect.Must(SignalDensity(SignalDensityParams{x})).Density, distuv.UnitNormal.Prob(x), 1e-14)
		for _, d0 := range []int{1, 2, 9, 199, 2000} {
			k := float64(d0)
			want := distuv.ChiSquared{K: k}.Prob(k*x*x) * 2 * k * x
			near(t, "length density", expect.Must(LengthDensity(LengthDensityParams{d0, x})).Density, want, 1e-10)
		}
	}
	near(t, "the half normal at 0", expect.Must(LengthDensity(LengthDensityParams{1, 0})).Density, math.Sqrt(2/math.Pi), 1e-14)
	near(t, "any other at 0", expect.Must(LengthDensity(LengthDensityParams{2, 0})).Density, 0, 0)
}
