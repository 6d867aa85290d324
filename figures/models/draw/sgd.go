package draw

import (
	"math"
	"slices"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/vector"
	"github.com/refig/refig/figures/portable"
)

// MaxUpdates is the most updates in a run of SGD.
const MaxUpdates = 2_000_000

// SGDParams are the arguments of [Draw.SGD].
type SGDParams struct {
	Spike
	Factor float64 `doc:"the learning rate η, times d0 + γ" above:"0"`
	Passes int     `doc:"passes over the examples, each in the same order; n·passes is at most 2,000,000" default:"3" min:"1" max:"2e6"`
}

// An SGDRow scores the predictor just after an update.
type SGDRow struct {
	Update int     `doc:"updates so far, from 0"`
	Pass   float64 `doc:"passes so far, update/n"`
	Fit
	ArrivingLoss float64 `doc:"the updated point's squared residual just before, over the mean squared label; missing at update 0"`
	Overflow     bool    `doc:"the run has diverged past the largest float64, so the scores are missing"`
}

// SGD starts from α = 0 and takes the examples in turn, at O(n) an update:
//
//	αᵢ += η(sᵢ − (Kα)ᵢ)    η = factor/(d0 + γ)
func (d *Draw) SGD(p SGDParams) ([]SGDRow, error) {
	if err := model.Check(p); err != nil {
		return nil, err
	}
	n := len(d.s)
	if p.Passes > MaxUpdates/n {
		return nil, model.Errorf("passes", "passes must be ≤ %d with %d examples, not %d", MaxUpdates/n, n, p.Passes)
	}
	kernel := d.gram()
	for i, row := range kernel {
		vector.AddScaled(row, p.Gamma*d.s[i], d.s)
	}

	typical, nan := float64(d.d0)+p.Gamma, math.NaN()
	shortfall, nuisance, r := slices.Clone(d.s), make([]float64, n), 0.0 // s − Kα, and Lᵀα
	rows := make([]SGDRow, 1+n*p.Passes)
	rows[0] = SGDRow{Fit: d.fit(1, 1, 0), ArrivingLoss: nan}
	for update := 1; update < len(rows); update++ {
		row := &rows[update]
		row.Update, row.Pass = update, float64(update)/float64(n)
		if row.Overflow = rows[update-1].Overflow; !row.Overflow {
			i := (update - 1) % n
			arriving := shortfall[i]
			change := p.Factor * arriving / typical
			vector.AddScaled(shortfall, -change, kernel[i])
			shortfall[i] = arriving * (1 - float64(p.Factor*(kernel[i][i]/typical))) // exactly 0 when the point is fitted
			vector.AddScaled(d.factor.under(i, nuisance), change, d.factor[i])
			r += float64(p.Gamma * d.s[i] * change)

			row.Fit = d.fit(portable.Square(1-r)+vector.Dot(nuisance, nuisance), vector.Dot(shortfall, shortfall)/d.ss, r)
			row.ArrivingLoss = arriving * arriving / d.raw(1)
			row.Overflow = !(max(row.Test, row.Train, row.TrainRaw, row.ArrivingLoss) <= math.MaxFloat64)
		}
		if row.Overflow {
			row.Fit, row.ArrivingLoss = d.fit(nan, nan, nan), nan
		}
	}
	return rows, nil
}
