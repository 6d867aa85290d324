package draw

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// A Fit scores a predictor in the span.
type Fit struct {
	Test     float64 `doc:"test error"`
	Train    float64 `doc:"training error, over that of predicting zero"`
	TrainRaw float64 `doc:"mean squared training error"`
	R        float64 `doc:"signal response"`
}

func (d *Draw) fit(test, train, r float64) Fit { return Fit{test, train, d.raw(train), r} }

// FrontierParams are the arguments of [Draw.Frontier].
type FrontierParams struct {
	Spike
	Cap   float64 `doc:"the most training error allowed; 0 gives the interpolator" min:"0"`
	CapOn string  `doc:"what is capped: train, or train_raw" enum:"train|raw" default:"train"`
}

// Frontier returns the predictor of least test error under a cap on training error. With H = γ²ssᵀ + W,
//
//	α(μ) = (H + μK²)⁻¹(γs + μKs)
//
// where μ ≥ 0 is raised until the cap holds. The first call reduces W; later ones cost O(n) at most, at any γ.
func (d *Draw) Frontier(p FrontierParams) (Fit, error) {
	if err := model.Check(p); err != nil {
		return Fit{}, err
	}
	limit, y := p.Cap, d.ray(p.Spike)
	if p.CapOn == "raw" {
		limit /= d.raw(1)
	}
	if limit == 0 || limit >= y.Best().Train { // the frontier's ends are on the ray
		end := y.Capped(limit)
		return d.fit(end.Test, end.Train, end.R), nil
	}
	// The residual's inverse length is nearly linear in μ, as in a trust-region problem.
	fit := d.path(d.short(), p.Gamma).seek(func(s step) float64 { return math.Sqrt(limit)/s.misfit - 1 })
	return d.fit(fit.test, limit, fit.r), nil
}

// zeroGap returns the least test error with train_raw = test. That too is an α(μ),
// with μ < 0 if the best in span trains better than it tests.
func (d *Draw) zeroGap(s Spike) float64 {
	if best := d.ray(s).Best(); d.raw(best.Train) >= best.Test {
		return d.path(d.short(), s.Gamma).seek(func(s step) float64 { return math.Sqrt(s.test/d.raw(1))/s.misfit - 1 }).test
	}
	path, n := d.path(d.whole(), s.Gamma), float64(len(d.s))
	gap := func(s step) float64 { return d.raw(portable.Square(s.misfit)) - s.test }
	open := func(mu float64) bool {
		s := path.at(mu)
		return s.minimum && gap(s) < 0
	}
	if open(-1 / n) { // every predictor trains better than it tests
		return math.NaN()
	}
	// H + μK² may turn singular before the gap closes. The optimum then adds a null
	// vector to α(μ), and either way its value is that of the Lagrangian.
	mu := boundary(0, -1/n, open)
	end := path.at(mu)
	return end.test + n*mu*gap(end)/(1+float64(n*mu))
}
