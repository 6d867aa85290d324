package random

import (
	"math"

	"github.com/refig/refig/figures/portable"
)

//go:generate go run ./internal/ziggurat tables.go

// A ziggurat covers a falling density with 256 layers of equal area (Marsaglia
// and Tsang, 2000). Layer 0 is the base, with the tail; layer 1 is the top.
//
// Throughout the package, float64(x*y) keeps a product from fusing with the
// sum that it enters, which only some CPUs would do.
type ziggurat struct {
	tail   float64      // where the tail begins
	inside [256]uint64  // an integer below this lies under the density
	scale  [256]float64 // turns an integer into a distance
	height [256]float64 // the density at the layer's outer edge
}

// heightIn returns a height uniform over a layer other than the base.
func (s *Stream) heightIn(z *ziggurat, layer uint8) float64 {
	return float64((z.height[layer-1]-z.height[layer])*s.Float64()) + z.height[layer]
}

// Normal returns a standard normal number.
func (s *Stream) Normal() float64 {
	for {
		word := s.Uint64()
		layer, size := uint8(word), word>>9&(1<<52-1)
		// Setting the sign bit spares a branch that no CPU could predict.
		x := math.Float64frombits(math.Float64bits(float64(int64(size))*normal.scale[layer]) | word>>8<<63)
		switch {
		case size < normal.inside[layer]:
			return x
		case layer == 0 && size>>8&1 == 1:
			return -s.normalTail()
		case layer == 0:
			return s.normalTail()
		case s.heightIn(&normal, layer) < portable.Exp(-0.5*x*x):
			return x
		}
	}
}

func (s *Stream) normalTail() float64 {
	for {
		x := -portable.Log(1-s.Float64()) / normal.tail
		if y := -portable.Log(1 - s.Float64()); y+y > x*x {
			return normal.tail + x
		}
	}
}

// Exponential returns an exponential number of mean 1.
func (s *Stream) Exponential() float64 {
	for {
		word := s.Uint64() >> 3
		layer, size := uint8(word), word>>8
		x := float64(float64(int64(size)) * exponential.scale[layer])
		switch {
		case size < exponential.inside[layer]:
			return x
		case layer == 0:
			return exponential.tail - portable.Log(1-s.Float64())
		case s.heightIn(&exponential, layer) < portable.Exp(-x):
			return x
		}
	}
}
