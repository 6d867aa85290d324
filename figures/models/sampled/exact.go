package sampled

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// ExactBestParams are the arguments of [ExactBest].
type ExactBestParams struct {
	Population
	N    int     `doc:"training examples, at most d0" min:"1"`
	Prob float64 `doc:"the probability of the quantile" min:"1e-15" below:"1"`
}

// Validate asks for n ≤ d0.
func (p ExactBestParams) Validate() error { return p.admit("n", p.N) }

// An ExactBestRow holds one quantile.
type ExactBestRow struct {
	TestBest float64 `doc:"that quantile of the test error of the best in span"`
}

// ExactBest returns a quantile of test_best = floor + c²/(1 + γ²Q_ss), from
//
//	Q_ss/(1 + Q_ss) ~ Beta(n/2, (d0 − n + 1)/2)
func ExactBest(p ExactBestParams) (ExactBestRow, error) {
	if err := model.Check(p); err != nil {
		return ExactBestRow{}, err
	}
	// The error falls as Q_ss rises, so it has the quantile of 1/Q_ss.
	inverse := oddsQuantile(half(p.D0-p.N+1), half(p.N), p.Prob)
	l := p.labels()
	return ExactBestRow{l.floor + l.c*l.c*inverse/(inverse+portable.Square(p.Gamma))}, nil
}

func half(n int) float64 { return float64(float64(n) / 2) }
