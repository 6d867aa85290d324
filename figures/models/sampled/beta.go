package sampled

import (
	"math"

	"github.com/refig/refig/figures/portable"
)

// oddsQuantile returns a quantile of x/(1 − x) for x ~ Beta(a, b).
//
// The usual inverse (gonum's mathext.InvRegIncBeta) subtracts log-gamma values
// as large as d0·log d0, which leaves the eighth digit to the CPU. This one
// works in u = log(odds·b/a), measured from the mode, where nothing is large.
// The log of the distribution function is concave in u, so Newton's method converges from anywhere.
func oddsQuantile(a, b, prob float64) float64 {
	if prob > 0.5 {
		return 1 / oddsQuantile(b, a, 1-prob)
	}
	u, goal := 0.0, portable.Log(prob)
	for range 100 {
		logF, slope := logDistribution(a, b, u)
		u -= (logF - goal) / slope
		if math.Abs(logF-goal) < 1e-8 { // the step just taken has squared that
			break
		}
	}
	return a / b * portable.Exp(u)
}

// logDistribution returns the log of the distribution function of u, and its derivative.
func logDistribution(a, b, u float64) (logF, slope float64) {
	if u <= 0 {
		hazard := densityOverTail(a, b, u)
		return logDensity(a, b, u) - portable.Log(hazard), hazard
	}
	density := portable.Exp(logDensity(a, b, u))
	above := density / densityOverTail(b, a, -u)
	return portable.Log1p(-above), density / (1 - above)
}

// logDensity returns the log of u's density, xᵃ(1 − x)ᵇ/B(a, b), by Stirling's formula.
func logDensity(a, b, u float64) float64 {
	if a > b {
		a, b, u = b, a, -u
	}
	share := a / (a + b)
	atMode := portable.Log(math.Sqrt(share*b/(2*math.Pi))) + stirling(a+b) - stirling(a) - stirling(b)
	return atMode + (float64(a*u) - float64((a+b)*portable.Log1p(share*portable.Expm1(u))))
}

// densityOverTail returns u's density over its distribution function, for u ≤ 0: the
// even part of the incomplete beta function's continued fraction, by Lentz's method.
func densityOverTail(a, b, u float64) float64 {
	odds := float64(a / b * portable.Exp(u))
	x := odds / (1 + odds)
	gap := 1 - a*portable.Expm1(u)/(1+odds) // 1 + a − (a + b)x
	value := a * gap / (a + 1)
	c, d := value, 0.0
	for m := 1.0; ; m++ {
		below := a + m + m - 1
		term := m * (b - m) * x / below
		numerator := (a + m - 1) * (a + b + m - 1) * x * term / below
		denominator := m + term + (a+m)*(gap+float64(m*(2-x)))/(below+2)
		c, d = denominator+numerator/c, 1/(denominator+float64(numerator*d))
		change := float64(c * d)
		value *= change
		if !(math.Abs(change-1) > 1e-15) {
			return value
		}
	}
}

// stirling returns log Γ(a) − log(√(2π/a)·(a/e)ᵃ).
func stirling(a float64) (rest float64) {
	for ; a < 30; a++ {
		rest += float64((a+0.5)*portable.Log1p(1/a)) - 1
	}
	aa := a * a
	return rest + (1.0/12-(1.0/360-(1.0/1260-1.0/1680/aa)/aa)/aa)/a
}
