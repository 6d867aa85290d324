package sampled

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// A DensityRow holds a probability density at one point.
type DensityRow struct {
	Density float64 `doc:"the probability density"`
}

// SignalDensityParams are the arguments of [SignalDensity].
type SignalDensityParams struct {
	S float64 `doc:"the signal value; the stylized design fixes it at 1"`
}

// SignalDensity returns the standard normal density:
//
//	exp(−s²/2)/√(2π)
func SignalDensity(p SignalDensityParams) (DensityRow, error) {
	if err := model.Check(p); err != nil {
		return DensityRow{}, err
	}
	return DensityRow{portable.Exp(-p.S*p.S/2) / math.Sqrt(2*math.Pi)}, nil
}

// LengthDensityParams are the arguments of [LengthDensity].
type LengthDensityParams struct {
	D0     int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Length float64 `doc:"the nuisance length over √d0; the stylized design fixes it at 1" min:"0"`
}

// LengthDensity returns the density of x = √(χ²(d0)/d0). With a = d0/2:
//
//	2aᵃ·x^(2a − 1)·exp(−ax²)/Γ(a)
func LengthDensity(p LengthDensityParams) (DensityRow, error) {
	if err := model.Check(p); err != nil {
		return DensityRow{}, err
	}
	a, x := half(p.D0), p.Length
	exponent := float64(a*(1-x)*(1+x)) - stirling(a)
	if p.D0 > 1 { // x⁰ is 1, even at x = 0
		exponent += float64(float64(p.D0-1) * portable.Log(x))
	}
	return DensityRow{math.Sqrt(2*a/math.Pi) * portable.Exp(exponent)}, nil
}
