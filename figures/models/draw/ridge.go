package draw

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/vector"
	"github.com/refig/refig/figures/portable"
)

// RidgeParams are the arguments of [Draw.Ridge].
type RidgeParams struct {
	Spike
	Lambda float64 `doc:"the penalty λ; it may be negative while K + nλI stays positive definite" min:"-1e100" max:"1e100"`
}

// Ridge returns the predictor
//
//	α = (K + nλI)⁻¹s    Kα − s = −nλα
func (d *Draw) Ridge(p RidgeParams) (Fit, error) {
	if err := model.Check(p); err != nil {
		return Fit{}, err
	}
	reduced := d.short
	if p.Lambda < 0 {
		reduced = d.whole
	}
	c, n, spike := reduced(), float64(len(d.s)), float64(p.Gamma*d.ss)
	y, pivot := make([]float64, len(c.alpha)), 0.0
	solve := func(lambda float64) (definite bool) {
		var negative int
		pivot, negative = c.resolve(y, float64(n*lambda), 1)
		return negative == 0 && pivot+spike > 0
	}
	if !solve(p.Lambda) {
		return Fit{}, model.Errorf("lambda", "lambda must be > %.8g for this draw, where K + nλI stops being positive definite, not %v",
			boundary(0, p.Lambda, solve), p.Lambda)
	}
	total := pivot + spike // α is ‖s‖y over this
	train := portable.Square(n*p.Lambda/total) * vector.Dot(y, y)
	c.colour(y)
	return d.fit(portable.Square(pivot/total)+d.ss*vector.Dot(y, y)/total/total, train, spike/total), nil
}
