package portable

import (
	"math"
	"testing"
)

func TestTrigonometry(t *testing.T) {
	// Further out, package math loses digits near the zeros.
	agree(t, "Sin", Sin, math.Sin, -60, 3, 2)
	agree(t, "Cos", Cos, math.Cos, -60, 3, 2)
	agree(t, "Tan", Tan, func(x float64) float64 { return math.Sin(x) / math.Cos(x) }, -60, 3, 4)
	agree(t, "Atan", Atan, math.Atan, -30, 30, 2)
	for _, x := range append([]float64{3.7, -0.2}, specials...) {
		agree(t, "Atan2", func(y float64) float64 { return Atan2(y, x) }, func(y float64) float64 { return math.Atan2(y, x) }, -9, 9, 2)
	}
}

// The expected values are the C library's.
func TestHardAngles(t *testing.T) {
	for _, c := range []struct{ x, sin, cos float64 }{
		{3.141592653589793, 1.2246467991473532e-16, -1.0},
		{1.5707963267948966, 1.0, 6.123233995736766e-17},
		{355.0, -3.014435335948845e-05, -0.999999999545659},
		{-3141592.653589793, 2.231912181360871e-10, 1.0},
		{1000000000000.0, -0.6112387023768895, 0.7914463018528902},
		{-2000000000000.0, 0.9675252210910973, 0.2527744974332326},
		{1e+22, -0.8522008497671888, 0.523214785395139},
		{-1e+300, 0.8178819121159085, -0.5753861119575491},
		{1.7976931348623157e+308, 0.004961954789184062, -0.9999876894265599},
	} {
		if sin, cos := Sin(c.x), Cos(c.x); ulps(sin, c.sin) > 1 || ulps(cos, c.cos) > 1 {
			t.Errorf("at %v: %v and %v, want %v and %v", c.x, sin, cos, c.sin, c.cos)
		}
	}
}
