package random

import (
	"math"
	"testing"
)

// checkRun compares 200,000 draws of seed 1 with NumPy's. They reach every rare
// branch, and one wrong decision would put the last draw out of step.
func checkRun(t *testing.T, draw func(*Stream) float64, first, last, sum float64) {
	t.Helper()
	s := New(1)
	xs := make([]float64, 200_000)
	total := 0.0
	for i := range xs {
		xs[i] = draw(s)
		total += xs[i]
	}
	for _, pair := range [][2]float64{{xs[0], first}, {xs[len(xs)-1], last}, {total, sum}} {
		if !(math.Abs(pair[0]/pair[1]-1) < 1e-13) {
			t.Errorf("got %v, NumPy gives %v", pair[0], pair[1])
		}
	}
}

func TestContinuousDrawsFollowNumPy(t *testing.T) {
	checkRun(t, (*Stream).Float64, 0.5118216247002567, 0.8960916747935607, 99963.9913932537)
	checkRun(t, (*Stream).Normal, 0.345584192064786, -0.04415526720711728, -496.67869609618776)
	checkRun(t, (*Stream).Exponential, 1.0730290263725388, 0.19815410877438866, 199149.0214439081)
}

func BenchmarkNormal(b *testing.B) {
	s := New(1)
	for b.Loop() {
		s.Normal()
	}
}
