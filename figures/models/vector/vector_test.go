package vector

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// Small whole numbers leave no round-off, so any order of summation must agree.
func TestKernelsAgreeWithGonumAtEveryLength(t *testing.T) {
	for n := range 13 {
		x, y := make([]float64, n), []float64{7}
		for i := range x {
			x[i], y = float64(i*i-20), append(y, float64(3*i+1))
		}
		if got, want := Dot(x, y), floats.Dot(x, y[:n]); got != want {
			t.Errorf("length %d: x·y = %v, want %v", n, got, want)
		}
		want := slices.Clone(y)
		floats.AddScaled(want[:n], -3, x)
		if AddScaled(y, -3, x); !slices.Equal(y, want) {
			t.Errorf("length %d: y − 3x = %v, want %v", n, y, want)
		}
	}
}
