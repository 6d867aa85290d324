package draw

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestSGDMatchesTheFullFeatureSpace(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		n, features := p.x.Dims()
		rows, u := expect.Must(d.SGD(SGDParams{Spike{p.gamma}, 0.4, 2})), mat.NewVecDense(features, nil)
		if len(rows) != 2*n+1 || rows[0].Test != 1 || rows[0].Train != 1 || !math.IsNaN(rows[0].ArrivingLoss) {
			t.Fatalf("%d rows, from %+v", len(rows), rows[0])
		}
		for update, row := range rows[1:] {
			x := p.x.RowView(update % n)
			residual := p.s.AtVec(update%n) - mat.Dot(x, u)
			u.AddScaledVec(u, 0.4/(float64(d.d0)+p.gamma)*residual, x)
			nearFit(t, row.Fit, p.score(u), 1e-9)
			near(t, "arriving_loss", row.ArrivingLoss, residual*residual*float64(n)/mat.Dot(p.s, p.s), 1e-9)
		}
	})
}

func TestOwnPointLossHasThePublishedFactors(t *testing.T) {
	d := expect.Must(New(Design{1, 2000, allStylized}))
	for factor, want := range map[float64]float64{1: 0, 2.2: 1.44, 10.02: 81.3604} {
		if got := expect.Must(d.SGD(SGDParams{Spike{30.7}, factor, 1}))[1].Train; math.Abs(got-want) > 1e-14*want {
			t.Errorf("factor %v multiplies the loss by %v, want %v", factor, got, want)
		}
	}
}

func TestDivergenceIsReportedAndNeverClipped(t *testing.T) {
	rows, largest := expect.Must(expect.Must(New(Design{N: 4, D0: 50})).SGD(SGDParams{Spike{30}, 50, 200})), 0.0
	for i, row := range rows {
		if row.Update != i || row.Overflow != math.IsNaN(row.Test) || math.IsInf(row.Test+row.Train, 0) {
			t.Fatalf("row %d is %+v", i, row)
		}
		if !row.Overflow {
			largest = row.Train
		}
	}
	if largest < 1e300 || !rows[800].Overflow {
		t.Errorf("train stopped at %g, and the run ended with %+v", largest, rows[800])
	}
}
