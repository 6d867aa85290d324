package spike

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// A Rate is a learning rate η, in units of the inverse squared length of an example.
type Rate struct {
	Factor float64 `doc:"η·(d0 + γ): 1 fits the updated point, and above 2 its loss grows" above:"0"`
}

// SGDMatchParams are the arguments of [SGDMatch].
type SGDMatchParams struct {
	Design
	Others []float64 `doc:"more factors to list after it, so that one table can drive a sweep" default:"" above:"0"`
}

// SGDMatch returns the rate at which one pass has the interpolator's signal response,
// and then the others. Each update of the first pass multiplies 1 − r by 1 − ηγ, so
//
//	factor = (d0 + γ)/γ · (1 − (1 + ρ)^(−1/n))
func SGDMatch(p SGDMatchParams) ([]Rate, error) {
	if err := model.Check(p); err != nil {
		return nil, err
	}
	step := -portable.Expm1(-portable.Log1p(p.rho()) / float64(p.N))
	rates := []Rate{{step / p.Gamma * (float64(p.D0) + p.Gamma)}}
	for _, factor := range p.Others {
		rates = append(rates, Rate{factor})
	}
	return rates, nil
}

// An SGDStepRow holds what an update multiplies its own point's error by.
type SGDStepRow struct {
	ResidualFactor float64 `doc:"1 − factor, which multiplies the updated point's residual"`
	LossFactor     float64 `doc:"(1 − factor)², which multiplies its loss"`
}

// SGDStep returns the effect of αᵢ += η(1 − (Kα)ᵢ) on point i:
//
//	residual after = (1 − factor)·residual before
func SGDStep(rate Rate) (SGDStepRow, error) {
	if err := model.Check(rate); err != nil {
		return SGDStepRow{}, err
	}
	return SGDStepRow{ResidualFactor: 1 - rate.Factor, LossFactor: portable.Square(1 - rate.Factor)}, nil
}
