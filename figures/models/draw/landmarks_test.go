package draw

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestLandmarksMatchTheFullFeatureSpace(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		row, direction := expect.Must(d.Landmarks(Spike{p.gamma})), solve(&p.w, p.s)
		near(t, "q", row.Q, mat.Dot(direction, p.s), 1e-9)

		interp := p.score(solve(p.x, p.s))
		near(t, "test_interp", row.TestInterp, interp.Test, 1e-9)
		near(t, "r_interp", row.RInterp, interp.R, 1e-9)

		best := solve(&p.h, p.s)
		best.ScaleVec(p.gamma, best)
		nearFit(t, Fit{row.TestBest, row.TrainBest, row.TrainBestRaw, row.RBest}, p.weigh(best), 1e-7)

		for _, point := range expect.Must(d.Points(Spike{p.gamma})) {
			var alpha mat.VecDense
			alpha.ScaleVec(point.R/(p.gamma*row.Q), direction)
			nearFit(t, Fit{point.Test, point.Train, point.TrainRaw, point.R}, p.weigh(&alpha), 1e-7)
			on := expect.Must(d.Ray(RayParams{Spike{p.gamma}, point.R}))
			nearFit(t, Fit{on.Test, on.Train, on.TrainRaw, point.R}, p.weigh(&alpha), 1e-7)
		}
	})
}

// The published means are of 200 draws, each with a standard error of 1.7%.
func TestPublishedCancellation(t *testing.T) {
	published := map[float64]float64{3: 0.0366, 10: 0.00342, 30: 0.000381, 100: 0.0000343}
	tests := map[float64][]float64{}
	for seed := range int64(200) {
		d := expect.Must(New(Design{96, 128, Randomness{Stylized, Stylized, Random, 1 + seed}}))
		for gamma := range published {
			tests[gamma] = append(tests[gamma], expect.Must(d.Landmarks(Spike{gamma})).TestBest)
		}
	}
	for gamma, want := range published {
		near(t, "the mean of test_best", stat.Mean(tests[gamma], nil), want, 4*math.Sqrt2*0.017)
	}
}
