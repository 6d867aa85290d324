package portable

import (
	"crypto/sha256"
	"fmt"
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

// The digest is the same under GOAMD64=v1 and v3, under GODEBUG=cpu.fma=off, and on arm64.
// A change to it changes published tables.
func TestSameBitsOnEveryCPU(t *testing.T) {
	r, digest := stream(), sha256.New()
	for range 5000 {
		x, y, huge := sample(r, -6, 6), sample(r, -6, 4), sample(r, -1074, 1023)
		a, some := math.Abs(x), []float64{x, y, sample(r, 0, 3)}
		fmt.Fprintln(digest, Exp(x), Expm1(x), Tanh(x), Pow(a, y), Log(a), Log(huge), Log1p(x), Log2(a), Log10(a),
			Sin(x), Cos(x), Tan(x), Sin(huge), Atan(x), Atan2(y, x), Erf(x), Erfc(x),
			Sum(some), Quantile(some, 0.3), Round(x, 8), Round(huge, 12))
	}
	const want = "555ba8f12c98f7b279d77c33"
	if got := fmt.Sprintf("%x", digest.Sum(nil)[:12]); got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}

func BenchmarkFunctions(b *testing.B) {
	r, xs := stream(), make([]float64, 4096)
	for i := range xs {
		xs[i] = math.Abs(sample(r, -4, 4))
	}
	for _, c := range []struct {
		name string
		f    func(float64) float64
	}{
		{"Log", Log}, {"math.Log", math.Log}, {"Log10", Log10}, {"Exp", Exp}, {"math.Exp", math.Exp},
		{"Pow", func(x float64) float64 { return Pow(x, 1.7) }},
		{"math.Pow", func(x float64) float64 { return math.Pow(x, 1.7) }},
		{"Sin", Sin}, {"Tanh", Tanh}, {"Erf", Erf},
		{"Round", func(x float64) float64 { return Round(x, 8) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				c.f(xs[i%4096])
			}
		})
	}
}
