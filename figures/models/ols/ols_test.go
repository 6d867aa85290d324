package ols

import (
	"crypto/sha256"
	"fmt"
	"math"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/models/lstsq"
)

func TestErrorsNameTheParameter(t *testing.T) {
	for param, err := range map[string]error{
		"n":         expect.ErrorOf(Risk(RiskParams{Design: Design{P: 1}})),
		"signal":    expect.ErrorOf(Risk(RiskParams{Design{1, 1, 1}, new(-1.0)})),
		"noise_var": expect.ErrorOf(Ridgeless(RidgelessParams{NoiseVar: math.NaN()})),
		"draws":     expect.ErrorOf(Simulate(SimulateParams{Design: Design{1, 1, 1}})),
		"degree":    expect.ErrorOf(Polynomial(PolynomialParams{N: 3, Degree: 3, Draws: 1})),
		"input":     expect.ErrorOf(Fit(lstsq.Data{Features: []lstsq.Column{{Name: "x", Values: []float64{1}}}}, FitParams{Degree: 1})),
	} {
		expect.Blames(t, param, err)
	}
}

// The digest pins what the other tests show to be right, so that running this one on another CPU compares the two.
func TestSameDigitsOnEveryCPU(t *testing.T) {
	hash := sha256.New()
	for p := 1; p <= 200; p++ {
		design := Design{100, p, 0.3}
		fmt.Fprintln(hash, expect.Must(Simulate(SimulateParams{design, 1.7, 200, 1})), expect.Must(Risk(RiskParams{design, new(1.7)})),
			expect.Must(Ridgeless(RidgelessParams{float64(p) / 100, 0.3, 1.7})))
	}
	for degree := range 31 {
		fmt.Fprintf(hash, "%.8g\n", expect.Must(Polynomial(PolynomialParams{40, degree, 0.04, 20, 1})))
	}
	data := lstsq.Data{Target: lstsq.Column{Name: "y"}, Features: []lstsq.Column{{Name: "x"}}}
	for i := range 50 {
		x := 3 + float64(i)/7
		data.Features[0].Values, data.Target.Values = append(data.Features[0].Values, x), append(data.Target.Values, Bump(x-6))
	}
	fmt.Fprintln(hash, expect.Must(Fit(data, FitParams{true, 10})))
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "0e72140441a64e8d"; got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}
