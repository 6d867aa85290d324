package learning

import (
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/refig/refig/figures/portable"
)

// A law says how the validation error of least squares with d terms moves with the training size.
// It is exact for Gaussian features, and holds for others once n is well above d.
type law struct{ d, pool, holdout float64 }

// excess is the expected error above the floor, in units of the floor:
//
//	g(n) = d/(n − d − 1)
func (l law) excess(n float64) float64 { return l.d / (n - l.d - 1) }

// scatter is the variance of the error on a fixed holdout of h rows over fresh training sets, in units of the floor squared:
//
//	W(n) = 2g²(n − 1)/(d(n − d − 3)) + (4g + 2g²)/h
//
// Between a set and a subset of it, the variance of the difference is that of the subset less that of the set.
func (l law) scatter(n float64) float64 {
	g := l.excess(n)
	return 2*g*g*(n-1)/(l.d*(n-l.d-3)) + (4*g+2*g*g)/l.holdout
}

// A line is a weighted regression of the validation error on g(n).
type line struct {
	g, validation  float64 // the weighted means
	slope          float64
	weight, spread float64 // Σw and Σw(g − ḡ)²

	scale   float64 // what turns the law's scatter into variance
	freedom float64 // the degrees of freedom of scale
	misfit  float64 // the p-value of the residuals, given the spread between subsamples
}

// at returns the line's value at g, and the variance of that value.
func (f line) at(g float64) (value, variance float64) {
	return f.validation + f.slope*(g-f.g), f.scale * (1/f.weight + portable.Square(g-f.g)/f.spread)
}

// doubt returns the variance to allow for a distance in g from the nearest measured size. With Gaussian features
// the slope equals the floor. One that clearly does not may yet bend that way, as heavy tails make it do,
// so two standard deviations reach that far.
func (f line) doubt(distance float64) float64 {
	floor, _ := f.at(0)
	return max(portable.Square(f.slope-floor)-4*f.scale/f.spread, 0) * portable.Square(distance/2)
}

// fit takes its weights from the law, not from each size's own spread, which is too noisy and rises with that size's mean.
func (l law) fit(curve []Measurement) line {
	var f line
	var within, withinFreedom float64
	g, weights := make([]float64, len(curve)), make([]float64, len(curve))
	for i, m := range curve {
		n, refits := float64(m.N), float64(m.Refits)
		// The whole pool has no subsampling noise; half a row's worth keeps its weight finite.
		scatter := l.scatter(n) - l.scatter(max(l.pool, n+0.5))
		g[i], weights[i] = l.excess(n), refits/scatter
		f.weight += weights[i]
		f.g += weights[i] * g[i]
		f.validation += weights[i] * m.Validation
		if n < l.pool && m.Refits > 1 {
			within += (refits - 1) * portable.Square(m.ValidationSD) / scatter
			withinFreedom += refits - 1
		}
	}
	f.g, f.validation = f.g/f.weight, f.validation/f.weight
	for i, m := range curve {
		f.spread += weights[i] * portable.Square(g[i]-f.g)
		f.slope += weights[i] * (g[i] - f.g) * (m.Validation - f.validation)
	}
	f.slope /= f.spread

	residual, residualFreedom := 0.0, float64(len(curve)-2)
	for i, m := range curve {
		expected, _ := f.at(g[i])
		residual += weights[i] * portable.Square(m.Validation-expected)
	}
	f.freedom = withinFreedom + residualFreedom
	f.scale, f.misfit = (within+residual)/f.freedom, 1
	if within > 0 && residualFreedom > 0 {
		f.misfit = distuv.F{D1: residualFreedom, D2: withinFreedom}.Survival(residual / residualFreedom / (within / withinFreedom))
	}
	return f
}
