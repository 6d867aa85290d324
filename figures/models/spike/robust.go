package spike

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// RobustParams are the arguments of [Robust].
type RobustParams struct {
	Design
	Delta float64 `doc:"the perturbation's RMS size δ in each nuisance coordinate" min:"0"`
	Tau   float64 `doc:"the change τ in a prediction that is tolerated" default:"0.2" above:"0"`
}

// A RobustRow splits the risk under attack.
type RobustRow struct {
	Test         float64 `doc:"test error with no adversary"`
	Response     float64 `doc:"R, the most that the adversary can move a prediction"`
	Robust       float64 `doc:"robust risk, the sum of the three terms"`
	TermClean    float64 `doc:"the first term: the test error"`
	TermResponse float64 `doc:"the second term, R²"`
	TermCross    float64 `doc:"the third term, 2√(2/π)·R·√test"`
	NRobust      float64 `doc:"δ²d0²/(γ²τ²), the n at which R falls to τ at calibration"`
	LinfScale    float64 `doc:"1 + √(2/π)·d0/√(γn), sensitivity under ℓ∞ attack over that of the ideal predictor"`
}

// Robust returns the risk of the best in span when an adversary may add to each
// fresh point a nuisance vector of length δ√d0, which leaves its label alone:
//
//	R = δ·d0·r/(γ√n)    robust = test + R² + 2√(2/π)·R·√test
func Robust(p RobustParams) (RobustRow, error) {
	if err := model.Check(p); err != nil {
		return RobustRow{}, err
	}
	best, d0 := p.ray().Best(), float64(p.D0)
	meanAbs := math.Sqrt(2 / math.Pi) // of a standard normal
	response := p.Delta * math.Sqrt(d0) * best.FreshRMS
	cross := float64(2 * meanAbs * response * math.Sqrt(best.Test))
	return RobustRow{
		Test:         best.Test,
		Response:     response,
		Robust:       best.Test + portable.Square(response) + cross,
		TermClean:    best.Test,
		TermResponse: portable.Square(response),
		TermCross:    cross,
		NRobust:      portable.Square(p.Delta * d0 / p.Gamma / p.Tau),
		LinfScale:    1 + meanAbs*d0/math.Sqrt(p.Gamma*float64(p.N)),
	}, nil
}
