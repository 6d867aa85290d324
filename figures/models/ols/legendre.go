package ols

import "math"

// legendre evaluates the polynomials that are orthonormal for x uniform on −1 to 1, by
//
//	x·φⱼ = aⱼ₊₁φⱼ₊₁ + aⱼφⱼ₋₁,  aⱼ = j/√(4j² − 1)
type legendre struct{ a, inverse, values []float64 }

func newLegendre(degree int) legendre {
	l := legendre{make([]float64, degree+1), make([]float64, degree+1), make([]float64, degree+1)}
	for j := 1; j <= degree; j++ {
		l.a[j] = float64(j) / math.Sqrt(float64(4*j*j-1))
		l.inverse[j] = 1 / l.a[j]
	}
	return l
}

// at returns the values at x, which last until the next call.
func (l legendre) at(x float64) []float64 {
	before, now := 0.0, 1.0
	l.values[0] = now
	for j := 1; j < len(l.values); j++ {
		before, now = now, (float64(x*now)-float64(l.a[j-1]*before))*l.inverse[j]
		l.values[j] = now
	}
	return l.values
}
