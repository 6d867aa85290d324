package sampled

import (
	"fmt"
	"math"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestExactBestHoldsItsShareOfTheDraws(t *testing.T) {
	const draws = 40000
	for _, p := range []Population{{IID, 300, 30}, {Sensor, 300, 30}} {
		for _, n := range []int{1, 20, 300} {
			for _, prob := range []float64{0.1, 0.5, 0.9} {
				margin := 4.5 * math.Sqrt(prob*(1-prob)/draws)
				rows := expect.Must(Quantiles(QuantilesParams{p, n, draws, []float64{prob - margin, prob + margin}, 1}))
				if exact := expect.Must(ExactBest(ExactBestParams{p, n, prob})).TestBest; !(rows[0].TestBest < exact && exact < rows[1].TestBest) {
					t.Errorf("%v, n = %d, prob %v: %v is outside %v", p, n, prob, exact, rows)
				}
			}
		}
	}
}

func BenchmarkExactBest(b *testing.B) {
	for _, d0 := range []int{1e3, 1e6, 1e12} {
		b.Run(fmt.Sprint(d0), func(b *testing.B) {
			for b.Loop() {
				expect.Must(ExactBest(ExactBestParams{Population{IID, d0, 30}, 100, 0.5}))
			}
		})
	}
}
