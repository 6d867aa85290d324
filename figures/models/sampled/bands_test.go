package sampled

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/portable"
)

func TestBandsHoldTheMiddleOfExplicitPoints(t *testing.T) {
	const d0, gamma, draws = 12, 30.0, 10000
	for _, mode := range [][2]string{{"random", "stylized"}, {"stylized", "random"}, {"random", "random"}} {
		p := OnePointParams{d0, gamma, mode[0], mode[1], 0.8, draws, 1}
		path := expect.Must(preparePathBand(p))
		over, under := expect.Must(path(Misfit{2, "over"})), expect.Must(path(Misfit{0.25, "under"}))
		ledger := expect.Must(expect.Must(prepareLedgerBand(p))(Response{0.7}))
		edges := [4][3]float64{
			{over.TestLow, over.TestMedian, over.TestHigh},
			{under.TestLow, under.TestMedian, under.TestHigh},
			{ledger.FreshLow, ledger.FreshMedian, ledger.FreshHigh},
			{ledger.OwnLow, ledger.OwnMedian, ledger.OwnHigh},
		}

		rng := rand.New(rand.NewPCG(5, 6))
		var below [4][3]float64
		for range draws {
			s, energy := 1.0, float64(d0)
			if p.Signal == "random" {
				s = rng.NormFloat64()
			}
			if p.Lengths == "random" {
				energy = 0
				for range d0 {
					energy += portable.Square(rng.NormFloat64())
				}
			}
			test := func(residual float64) float64 {
				alpha := (s + residual*math.Copysign(1, s)) / (gamma*s*s + energy)
				return portable.Square(1-gamma*s*alpha) + alpha*alpha*energy
			}
			alpha := math.Abs(0.7 / (gamma * s))
			for i, value := range []float64{test(math.Sqrt2), test(-0.5), alpha * math.Sqrt(energy), alpha * energy} {
				for j, edge := range edges[i] {
					if value < edge {
						below[i][j] += 1.0 / draws
					}
				}
			}
		}
		for i := range below {
			for j, prob := range []float64{0.1, 0.5, 0.9} {
				if math.Abs(below[i][j]-prob) > 4.5*math.Sqrt(2*prob*(1-prob)/draws) {
					t.Errorf("%v, band %d: %.3f of the points lie below the %v quantile", mode, i, below[i][j], prob)
				}
			}
		}
	}
}
