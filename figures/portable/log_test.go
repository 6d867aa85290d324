package portable

import (
	"math"
	"testing"
)

func TestLogarithms(t *testing.T) {
	agree(t, "Log", Log, math.Log, -1022, 1023, 1)
	agree(t, "Log", Log, math.Log, -1, 0, 2)
	agree(t, "Log1p", Log1p, math.Log1p, -60, 60, 2)
	agree(t, "Log10", Log10, math.Log10, -20, 20, 2)
	agree(t, "Log2", Log2, func(x float64) float64 { return math.Log(x) / math.Ln2 }, -20, 20, 2)
	if got, want := Log(0x1p-1074), -1074*math.Ln2; got != want {
		t.Errorf("Log of the least number = %v, want %v", got, want)
	}
}

func TestLogarithmsOfPowersAreExact(t *testing.T) {
	for n := -307; n <= 308; n++ {
		if got := Log10(Pow(10, float64(n))); got != float64(n) {
			t.Errorf("Log10(1e%d) = %v", n, got)
		}
	}
	for n := -1074; n <= 1023; n++ {
		if got := Log2(math.Ldexp(1, n)); got != float64(n) {
			t.Errorf("Log2(2^%d) = %v", n, got)
		}
	}
}
