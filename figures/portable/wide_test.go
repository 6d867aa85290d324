package portable

import (
	"math"
	"math/rand/v2"
	"testing"
)

// ulps returns the distance between two numbers in units of the last place. A zero's sign must match.
func ulps(a, b float64) uint64 {
	if math.IsNaN(a) && math.IsNaN(b) {
		return 0
	}
	x, y := math.Float64bits(a), math.Float64bits(b)
	return max(x, y) - min(x, y)
}

func stream() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// sample returns a number of either sign whose binary exponent is uniform from lo to hi.
func sample(r *rand.Rand, lo, hi int) float64 {
	mantissa := math.Float64frombits(r.Uint64()&^(0x7ff<<52) | 1023<<52)
	return math.Ldexp(mantissa, lo+r.IntN(hi-lo+1))
}

var specials = []float64{0, math.Copysign(0, -1), 1, -1, math.Inf(1), math.Inf(-1), math.NaN()}

// agree compares f with its counterpart in package math, which has errors of its own.
func agree(t *testing.T, name string, f, want func(float64) float64, lo, hi int, tolerance uint64) {
	t.Helper()
	r, xs := stream(), append([]float64(nil), specials...)
	for range 50_000 {
		xs = append(xs, sample(r, lo, hi))
	}
	for _, x := range xs {
		if ulps(f(x), want(x)) > tolerance {
			t.Fatalf("%s(%v) = %v, want %v", name, x, f(x), want(x))
		}
	}
}

func TestQuick(t *testing.T) {
	agree(t, "Exp", Exp, math.Exp, -10, 8, 2)
	agree(t, "Expm1", Expm1, math.Expm1, -60, 8, 2)
	agree(t, "Tanh", Tanh, math.Tanh, -30, 8, 4)
	agree(t, "Log", Log, math.Log, -10, 8, 2)
	agree(t, "Log10", Log10, math.Log10, -10, 8, 2)
	agree(t, "Log1p", Log1p, math.Log1p, -60, 8, 2)
	agree(t, "Sin", Sin, math.Sin, -10, 4, 4)
	agree(t, "Cos", Cos, math.Cos, -10, 4, 4)
	agree(t, "Atan", Atan, math.Atan, -10, 8, 2)
	agree(t, "Erf", Erf, math.Erf, -10, 8, 2)
	agree(t, "Erfc", Erfc, math.Erfc, -10, 8, 6)
	t.Log(Pow(10, 3), Pow(2, -2), Pow(9, 1.5), Pow(3, 20), Pow(-2, 3), Sin(1e22), Round(1234.5678, 6), Quantiles([]float64{4, 1, 3, 2, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}, .5, .25, 1))
}
