package ink

import "testing"

func TestRampsSurviveGreyscale(t *testing.T) {
	for name := range schemes {
		ramp := Scheme(name)
		to := 1.0
		if name == "diverging" {
			to = 0.5
		}
		rising := Luma(ramp.At(to)) > Luma(ramp.At(0))
		for k := range 5 {
			if a, b := Luma(ramp.At(to*float64(k)/5)), Luma(ramp.At(to*float64(k+1)/5)); (b > a) != rising {
				t.Errorf("%s turns back between lightness %d and %d", name, a, b)
			}
		}
		if first, last := ramp.Step(0, 4), ramp.Step(3, 4); max(Luma(first), Luma(last)) > 168 || first == last {
			t.Errorf("%s gives lines the colours %v and %v", name, first, last)
		}
	}
}
