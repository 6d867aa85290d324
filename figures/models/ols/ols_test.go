package ols

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/lstsq"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func errorOf[T any](_ T, err error) error { return err }

func TestErrorsNameTheParameter(t *testing.T) {
	for param, err := range map[string]error{
		"n":         errorOf(Risk(RiskParams{Design: Design{P: 1}})),
		"signal":    errorOf(Risk(RiskParams{Design{1, 1, 1}, new(-1.0)})),
		"noise_var": errorOf(Ridgeless(RidgelessParams{NoiseVar: math.NaN()})),
		"draws":     errorOf(Simulate(SimulateParams{Design: Design{1, 1, 1}})),
		"degree":    errorOf(Polynomial(PolynomialParams{N: 3, Degree: 3, Draws: 1})),
		"input":     errorOf(Fit(lstsq.Data{Features: []lstsq.Column{{Name: "x", Values: []float64{1}}}}, FitParams{Degree: 1})),
	} {
		if wrong, ok := errors.AsType[*model.ParamError](err); !ok || wrong.Param != param {
			t.Errorf("got %v, want an error about %s", err, param)
		}
	}
}

// The digest pins what the other tests show to be right, so that running this one on another CPU compares the two.
func TestSameDigitsOnEveryCPU(t *testing.T) {
	hash := sha256.New()
	for p := 1; p <= 200; p++ {
		design := Design{100, p, 0.3}
		fmt.Fprintln(hash, must(Simulate(SimulateParams{design, 1.7, 200, 1})), must(Risk(RiskParams{design, new(1.7)})),
			must(Ridgeless(RidgelessParams{float64(p) / 100, 0.3, 1.7})))
	}
	for degree := range 31 {
		fmt.Fprintf(hash, "%.8g\n", must(Polynomial(PolynomialParams{40, degree, 0.04, 20, 1})))
	}
	data := lstsq.Data{Target: lstsq.Column{Name: "y"}, Features: []lstsq.Column{{Name: "x"}}}
	for i := range 50 {
		x := 3 + float64(i)/7
		data.Features[0].Values, data.Target.Values = append(data.Features[0].Values, x), append(data.Target.Values, Bump(x-6))
	}
	fmt.Fprintln(hash, must(Fit(data, FitParams{true, 10})))
	if got, want := fmt.Sprintf("%.8x", hash.Sum(nil)), "0e72140441a64e8d"; got != want {
		t.Errorf("digest %s, want %s", got, want)
	}
}
