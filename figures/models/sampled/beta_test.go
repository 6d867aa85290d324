package sampled

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/mathext"
)

func TestOddsQuantileInvertsTheBetaLaw(t *testing.T) {
	shapes := []float64{0.5, 1, 1.5, 7, 29.5, 300, 25000}
	for _, a := range shapes {
		for _, b := range shapes {
			for _, prob := range []float64{1e-15, 1e-4, 0.1, 0.45, 0.5, 0.9} {
				odds := oddsQuantile(a, b, prob)
				got := mathext.RegIncBeta(a, b, odds/(1+odds))
				near(t, fmt.Sprintf("the probability of Beta(%v, %v)", a, b), got, prob, 1e-8)
			}
		}
	}
}

func TestOddsQuantileKeepsItsDigitsAtHugeShapes(t *testing.T) {
	for _, b := range []float64{1e3, 1e6, 5e11} {
		near(t, "the median at equal shapes", oddsQuantile(b, b, 0.5), 1, 1e-13)
		for _, prob := range []float64{1e-9, 0.1, 0.5, 0.99} {
			// Beta(1, b) has the distribution function 1 − (1 + odds)⁻ᵇ.
			near(t, "the odds", oddsQuantile(1, b, prob), math.Expm1(-math.Log1p(-prob)/b), 1e-13)
		}
	}
}
