package random

import (
	"math"

	"github.com/refig/refig/figures/portable"
)

// ChiSquare returns a χ² number with df ≥ 0 degrees of freedom. χ²₀ is 0, and
// takes nothing from the stream.
func (s *Stream) ChiSquare(df float64) float64 {
	return float64(2 * s.Gamma(df/2))
}

// Gamma returns a gamma number of scale 1, for a finite shape ≥ 0. Above shape
// 1 it is the cube of a normal number, by rejection (Marsaglia and Tsang, 2000).
func (s *Stream) Gamma(shape float64) float64 {
	if !(shape > 1 && shape <= math.MaxFloat64) {
		return s.smallGamma(shape)
	}
	d := shape - 1.0/3
	c := 1 / math.Sqrt(9*d)
	for {
		x := s.Normal()
		v := 1 + float64(c*x)
		if v <= 0 {
			continue
		}
		v = float64(v * v * v)
		u, xx := s.Float64(), x*x
		// For cx > −½ the last test passes whenever u < 1 − x⁴/(54d). That
		// bound is nearly always met, so it spares logarithms and changes no draw.
		if v > 0.125 && 54*d*(1-u) > xx*xx ||
			u < 1-float64(0.0331*xx*xx) ||
			portable.Log(u) < float64(0.5*xx)+float64(d*(1-v+portable.Log(v))) {
			return float64(d * v)
		}
	}
}

func (s *Stream) smallGamma(shape float64) float64 {
	switch {
	case shape == 0:
		return 0
	case shape == 1:
		return s.Exponential()
	case !(shape > 0 && shape < 1):
		panic("random: Gamma needs a finite shape ≥ 0")
	}
	for {
		u, limit := s.Float64(), s.Exponential()
		if u > 1-shape {
			y := -portable.Log((1 - u) / shape)
			u = 1 - shape + float64(shape*y)
			limit += y
		}
		if x := portable.Pow(u, 1/shape); x <= limit {
			return x
		}
	}
}
