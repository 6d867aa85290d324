package ray

import (
	"testing"

	"gonum.org/v1/gonum/floats/scalar"

	"github.com/refig/refig/figures/portable"
)

func TestLandmarksMatchTheirClosedForms(t *testing.T) {
	for _, gamma := range []float64{0.01, 0.7, 3, 400, 1e9} {
		for _, q := range []float64{1e-9, 0.01, 1, 1e4} {
			y, gain := Ray{gamma, q}, gamma*gamma*q
			for _, pair := range [][2]float64{
				{y.Interpolator().Test, (1 + q) / portable.Square(1+gamma*q)},
				{y.Best().Test, 1 / (1 + gain)},
				{y.Best().Train, portable.Square((gamma - 1) / (1 + gain))},
				{y.Calibrated().Test, 1 / gain},
				{y.Calibrated().Train, 1 / (gain * q)},
			} {
				if !scalar.EqualWithinRel(pair[0], pair[1], 1e-14) {
					t.Errorf("%+v: got %v, want %v", y, pair[0], pair[1])
				}
			}
		}
	}
}

func TestInterpolationGivesAnExactZero(t *testing.T) {
	for n := 1.0; n < 2000; n++ {
		y := Ray{30, n / 9000}
		if fit := y.Interpolator(); fit.Train != 0 || y.At(fit.R).Train != 0 || y.Capped(0) != fit {
			t.Fatalf("n = %v: round-off poses as a training error", n)
		}
	}
	if train := (Ray{1, 0.3}).Best().Train; train != 0 {
		t.Errorf("at γ = 1 the best interpolates, but train = %v", train)
	}
}
