package portable

import (
	"math"
	"sync"
)

// erfSeries holds (−1)ⁿ / (n! (2n+1)), from n = 1.
var erfSeries = []float64{
	-1. / 3, 1. / 10, -1. / 42, 1. / 216, -1. / 1320, 1. / 9360, -1. / 75600, 1. / 685440, -1. / 6894720,
	1. / 76204800, -1. / 918086400, 1. / 11975040000, -1. / 168129561600, 1. / 2528170444800,
	-1. / 40537905408000, 1. / 690452066304000, -1. / 12449059983360000, 1. / 236887827111936000,
}

// Erf returns the error function of x.
func Erf(x float64) float64 {
	if math.Abs(x) >= 1 {
		return math.Copysign(1-Erfc(math.Abs(x)), x)
	}
	const c = 2 / math.SqrtPi
	z := float64(x * x)
	return x + float64(x*(c-1+float64(c*float64(z*polynomial(z, erfSeries)))))
}

// Erfc returns 1 − Erf(x), to within five units in the last place even far into the tail.
func Erfc(x float64) float64 {
	switch {
	case !(x >= 0.5):
		return 1 - Erf(x)
	case x > 28:
		return 0
	}
	// erfc x = (x/π) exp(−x²) ∫ exp(−t²)/(t²+x²) dt. The trapezoid rule with step ½ errs by only exp(−4π²),
	// once the poles at ±ix are allowed for.
	z := exactProduct(x, x)
	sum, weights := 0.0, erfcWeights()
	for n := len(weights) - 1; n >= 0; n-- {
		sum += weights[n] / (float64(float64(n*n)*0.25) + z.hi)
	}
	y := float64(float64(x*sum) / math.Pi * expWide(wide{-z.hi, -z.lo}))
	if x < 2*math.Pi {
		y -= 2 / Expm1(float64(4*math.Pi*x))
	}
	return y
}

var erfcWeights = sync.OnceValue(func() []float64 {
	weights := []float64{0.5}
	for n := 1; n <= 12; n++ {
		weights = append(weights, Exp(float64(float64(n*n)*-0.25)))
	}
	return weights
})
