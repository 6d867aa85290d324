package portable

import (
	"math"
	"math/big"
	"sync"
)

// π/2 in three parts.
const (
	halfPiHi  = 0x1.921fb54442d18p0
	halfPiMid = 0x1.1a62633145c07p-54
	halfPiLo  = math.Pi/2 - halfPiHi - halfPiMid
)

var (
	// −1/3!, 1/5!, …
	sinSeries = []float64{
		-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800,
		-1. / 1307674368000, 1. / 355687428096000,
	}
	// 1/4!, −1/6!, …
	cosSeries = []float64{
		1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200,
		1. / 20922789888000, -1. / 6402373705728000,
	}
	atanSeries = []float64{
		-1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13, -1. / 15, 1. / 17, -1. / 19, 1. / 21,
		-1. / 23, 1. / 25, -1. / 27, 1. / 29, -1. / 31, 1. / 33, -1. / 35, 1. / 37, -1. / 39, 1. / 41,
	}
)

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	if x == 0 {
		return x
	}
	return sine(reduceAngle(x))
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	quarters, r := reduceAngle(x)
	return sine(quarters+1, r)
}

// Tan returns the tangent of x radians.
func Tan(x float64) float64 {
	if x == 0 {
		return x
	}
	quarters, r := reduceAngle(x)
	return sine(quarters, r) / sine(quarters+1, r)
}

// sine returns sin(quarters × π/2 + r), for |r| ≤ π/4.
func sine(quarters int64, r wide) float64 {
	z := float64(r.hi * r.hi)
	var y float64
	if quarters&1 == 0 {
		y = r.hi + (float64(float64(r.hi*z)*polynomial(z, sinSeries)) + float64(r.lo*(1-float64(z*0.5))))
	} else {
		lead := exactSum(1, float64(z*-0.5))
		y = lead.hi + (lead.lo + (float64(float64(z*z)*polynomial(z, cosSeries)) - float64(r.hi*r.lo)))
	}
	if quarters&2 != 0 {
		return -y
	}
	return y
}

// reduceAngle writes x as quarters × π/2 + r, but for whole turns.
func reduceAngle(x float64) (quarters int64, r wide) {
	switch {
	case !Finite(x):
		return 0, wide{hi: math.NaN()}
	case math.Abs(x) > 0x1p40:
		return reduceHugeAngle(x)
	}
	n := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	return int64(n), wide{math.FMA(-n, halfPiHi, x), float64(-n * halfPiLo)}.plus(exactProduct(-n, halfPiMid))
}

// hugeBits is the precision that leaves a hundred bits of the remainder of the largest float64.
const hugeBits = 1200

func reduceHugeAngle(x float64) (quarters int64, r wide) {
	turns := new(big.Float).Quo(big.NewFloat(x), hugeHalfPi())
	n, _ := new(big.Float).Add(turns, big.NewFloat(math.Copysign(0.5, x))).Int(nil)
	rest := turns.Sub(turns, new(big.Float).SetInt(n))
	r.hi, _ = rest.Mul(rest, hugeHalfPi()).Float64()
	r.lo, _ = rest.Sub(rest, big.NewFloat(r.hi)).Float64()
	return n.Mod(n, big.NewInt(4)).Int64(), r
}

// hugeHalfPi sums π/2 = 1 + 1/3 (1 + 2/5 (1 + 3/7 (1 + …))), which gains a bit with each term.
var hugeHalfPi = sync.OnceValue(func() *big.Float {
	sum := new(big.Float).SetPrec(hugeBits)
	for k := hugeBits; k > 0; k-- {
		sum.Mul(sum, big.NewFloat(float64(k))).Quo(sum, big.NewFloat(float64(2*k+1))).Add(sum, big.NewFloat(1))
	}
	return sum
})

// Atan returns the arctangent of x, in radians.
func Atan(x float64) float64 {
	// atan a = atan c + atan t, where t = (a−c)/(1+ac), and c is the nearest of 0, ½, 1, 2 and ∞.
	const (
		atanHalf   = 0.463647609000806116214256231461214402028537
		atanHalfHi = 0x1.dac670561bb4fp-2
		atanTwoHi  = 0x1.1b6e192ebbe44p0
	)
	var base wide
	t := math.Abs(x)
	switch a := t; {
	case a >= 2.5:
		base, t = wide{halfPiHi, halfPiMid}, -1/a
	case a >= 1.5:
		base, t = wide{atanTwoHi, math.Pi/2 - atanHalf - atanTwoHi}, (a-2)/(1+float64(2*a))
	case a >= 0.75:
		base, t = wide{halfPiHi / 2, halfPiMid / 2}, (a-1)/(1+a)
	case a >= 0.4:
		base, t = wide{atanHalfHi, atanHalf - atanHalfHi}, (float64(2*a)-1)/(2+a)
	}
	z := float64(t * t)
	return math.Copysign(base.hi+(t+(base.lo+float64(float64(t*z)*polynomial(z, atanSeries)))), x)
}

// Atan2 returns the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !Finite(x) || !Finite(y) { // these results are constants in package math
		return math.Atan2(y, x)
	}
	angle := Atan(math.Abs(y / x))
	if x < 0 {
		angle = 2*halfPiHi - (angle - 2*halfPiMid)
	}
	return math.Copysign(angle, y)
}
