package portable

import (
	"math"
	"math/big"
	"testing"
)

func TestExponentials(t *testing.T) {
	agree(t, "Exp", Exp, math.Exp, -60, 8, 2)
	agree(t, "Expm1", Expm1, math.Expm1, -60, 8, 2)
	agree(t, "Tanh", Tanh, math.Tanh, -60, 8, 3)
	for x, want := range map[float64]float64{
		709.78: 1.7928227943945155e308, 709.79: math.Inf(1), -745: 5e-324, -746: 0, 1e300: math.Inf(1), -1e300: 0,
	} {
		if got := Exp(x); ulps(got, want) > 0 {
			t.Errorf("Exp(%v) = %v, want %v", x, got, want)
		}
	}
}

func TestPowSpecialCases(t *testing.T) {
	for _, x := range append([]float64{2, -2, 0.25, -0.25}, specials...) {
		for _, y := range append([]float64{2, 3, -3, 0.5, -0.5, 1.5, 1e308, -1e308}, specials...) {
			if got, want := Pow(x, y), math.Pow(x, y); ulps(got, want) > 1 {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
}

// Whole powers and their roots can be checked in exact arithmetic.
func TestPowAgainstExactProducts(t *testing.T) {
	r := stream()
	for i := range 1000 {
		x := sample(r, -3, 3)
		if i < 200 {
			x = float64(i + 2)
		}
		exact := new(big.Float).SetPrec(400).SetInt64(1)
		for n := 1.0; n <= 100; n++ {
			want, accuracy := exact.Mul(exact, big.NewFloat(x)).Float64()
			got := Pow(x, n)
			if ulps(got, want) > 1 || accuracy == big.Exact && got != want {
				t.Fatalf("Pow(%v, %v) = %v, want %v", x, n, got, want)
			}
			if root := Pow(x*x, n/2); i < 200 && accuracy == big.Exact && root != want {
				t.Fatalf("Pow(%v, %v) = %v, want %v", x*x, n/2, root, want)
			}
		}
	}
	for n := -1074; n < 1024; n++ {
		if got := Pow(2, float64(n)); got != math.Ldexp(1, n) {
			t.Fatalf("Pow(2, %d) = %v", n, got)
		}
	}
}
