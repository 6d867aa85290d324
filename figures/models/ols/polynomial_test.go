package ols

import (
	"fmt"
	"math"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestTheTermsAddUpToTheMeasuredError(t *testing.T) {
	var all []Decomposition
	best := 0
	for degree := range 16 {
		d := expect.Must(Polynomial(PolynomialParams{30, degree, 0.04, 1000, 1}))
		if !(math.Abs(d.Test-d.Total) < 4*d.TestSE) {
			t.Errorf("degree %d: measured %v ± %v, but the terms add up to %v", degree, d.Test, d.TestSE, d.Total)
		}
		if all = append(all, d); d.Total < all[best].Total {
			best = degree
		}
		if degree > 0 && (d.Variance <= all[degree-1].Variance || d.Train >= all[degree-1].Train) {
			t.Errorf("degree %d: the variance should rise and the training error fall", degree)
		}
	}
	if first, last := all[0], all[15]; min(first.Total, last.Total) < 1.2*all[best].Total || last.Bias2 > first.Bias2/50 {
		t.Errorf("no clear interior optimum: %+v", all)
	}
}

func TestConstantFitByHand(t *testing.T) {
	// One example, at x = 0, so the fit is Bump(0) plus noise. With u = √10(x − 0.3), the integrals are elementary.
	mean := func(primitive func(u float64) float64) float64 {
		return (primitive(0.7*math.Sqrt(10)) - primitive(-1.3*math.Sqrt(10))) / (2 * math.Sqrt(10))
	}
	want := mean(func(u float64) float64 { return (math.Atan(u) + u/(1+u*u)) / 2 }) - 2*Bump(0)*mean(math.Atan) + Bump(0)*Bump(0)
	if d := expect.Must(Polynomial(PolynomialParams{1, 0, 0.3, 2, 1})); !(math.Abs(d.Bias2-want) < 1e-14) || d.Variance != 0.3 || d.Train != 0 {
		t.Errorf("got %+v, want squared bias %v", d, want)
	}
}

func ExamplePolynomial() {
	d, _ := Polynomial(PolynomialParams{N: 30, Degree: 5, NoiseVar: 0.04, Draws: 1000, Seed: 1})
	fmt.Printf("%.3f + %.3f + %.3f, measured %.3f\n", d.Noise, d.Bias2, d.Variance, d.Test)
	// Output: 0.040 + 0.003 + 0.008, measured 0.052
}
