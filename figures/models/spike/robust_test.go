package spike

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestRobustRiskIsTheMeanWorstLoss(t *testing.T) {
	d := Design{80, 4000, 400}
	row := expect.Must(Robust(RobustParams{d, 0.05, 0.2}))
	printed(t, row.LinfScale, "18.84")
	near(t, "response", row.Response, 0.05*4000*d.ray().Best().R/(400*math.Sqrt(80)))
	near(t, "n_robust", row.NRobust, 6.25)
	near(t, "the terms' sum", row.TermClean+row.TermResponse+row.TermCross, row.Robust)

	// The adversary pushes a normal error of variance test further from zero by R.
	worst := func(z float64) float64 {
		return 2 * distuv.UnitNormal.Prob(z) * math.Pow(z*math.Sqrt(row.Test)+row.Response, 2)
	}
	near(t, "robust", row.Robust, quad.Fixed(worst, 0, 12, 80, nil, 0))
}
