package portable

import "math"

// ln 2 in two parts. The first is short, so that its product with a binary exponent is exact.
const (
	ln2Hi = 0x1.62e42fefp-1
	ln2Lo = math.Ln2 - ln2Hi
)

// Beyond ±expLimit, eˣ is infinite or zero.
const expLimit = 750

// expSeries holds 1/3!, 1/4!, …, which is enough of eʳ for |r| ≤ ln 2 / 2.
var expSeries = []float64{
	1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800,
	1. / 39916800, 1. / 479001600, 1. / 6227020800, 1. / 87178291200,
}

// Exp returns eˣ.
func Exp(x float64) float64 {
	if !(math.Abs(x) < expLimit) {
		return expBeyond(x)
	}
	k, r := reduceExp(wide{hi: x})
	rest := float64(float64(r.hi*r.hi) * (0.5 + float64(r.hi*polynomial(r.hi, expSeries))))
	one := exactSum(1, r.hi)
	return timesTwoTo(one.hi+(one.lo+(rest+r.lo)), k)
}

// Expm1 returns eˣ − 1, accurately even where x is near zero.
func Expm1(x float64) float64 {
	switch {
	case x == 0:
		return x
	case !(math.Abs(x) < 40):
		return Exp(x) - 1
	}
	k, r := reduceExp(wide{hi: x})
	return timesTwoTo(expm1Near0(r).plus(exactSum(1, -timesTwoTo(1, -k))).hi, k)
}

// Tanh returns the hyperbolic tangent of x.
func Tanh(x float64) float64 {
	if math.Abs(x) > 20 {
		return math.Copysign(1, x)
	}
	t := Expm1(float64(2 * math.Abs(x)))
	return math.Copysign(quotient(t, exactSum(t, 2)).rounded(), x)
}

// Pow returns x to the power y. A result that a float64 can hold, such as 10³ or 9^0.5, is exact.
func Pow(x, y float64) float64 {
	whole := y == math.Trunc(y)
	switch {
	case y == 2:
		return float64(x * x)
	case x == 0 || x == 1 || !Finite(x) || !Finite(y): // these results are exact in package math
		return math.Pow(x, y)
	case x < 0 && !whole:
		return math.NaN()
	case x < 0 && math.Mod(y, 2) != 0:
		return -Pow(-x, y)
	case y == 0.5:
		return math.Sqrt(x)
	case x == 10 && whole && math.Abs(y) < expLimit:
		return Pow10(int(y))
	}
	return expWide(logWide(math.Abs(x)).times(wide{hi: y}))
}

// expWide returns eˣ to little more than half a unit in the last place.
func expWide(x wide) float64 {
	if !(math.Abs(x.hi) < expLimit) {
		return expBeyond(x.hi)
	}
	k, r := reduceExp(x)
	return timesTwoTo(expm1Near0(r).plus(wide{hi: 1}).hi, k)
}

func expBeyond(x float64) float64 {
	if x < 0 {
		return 0
	}
	return x + math.Inf(1)
}

// reduceExp writes x as k ln 2 + r, with |r| ≤ ln 2 / 2.
func reduceExp(x wide) (k int, r wide) {
	n := math.Floor(float64(x.hi*math.Log2E) + 0.5)
	return int(n), exactSum(x.hi-float64(n*ln2Hi), x.lo-float64(n*ln2Lo))
}

// expm1Near0 returns r + r²/2 + r³/6 + ….
func expm1Near0(r wide) wide {
	half := r.times(wide{float64(r.hi * 0.5), float64(r.lo * 0.5)})
	half.lo += float64(float64(2*half.hi) * float64(r.hi*polynomial(r.hi, expSeries)))
	return r.plus(half)
}

// timesTwoTo is math.Ldexp, made quick for the usual exponents.
func timesTwoTo(x float64, k int) float64 {
	if k < -1022 || k > 1023 {
		return math.Ldexp(x, k)
	}
	return float64(x * math.Float64frombits(uint64(k+1023)<<52))
}
