package draw

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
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
	gap := func(s step) float64 { return d.raw(ray.Square(s.misfit)) - s.test }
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

// A path is the curve α(μ) at one γ.
type path struct {
	*chain
	gamma, ss, rho float64
	white, y       []float64 // B⁻¹e₁, and room to work
}

func (d *Draw) path(c *chain, gamma float64) *path {
	p := &path{c, gamma, d.ss, float64(gamma * d.q), make([]float64, len(c.alpha)), make([]float64, len(c.alpha))}
	p.white[0] = 1
	c.whiten(p.white)
	return p
}

// A step is a point of a path.
type step struct {
	test, r float64
	misfit  float64 // √train
	minimum bool    // H + μK² is positive definite
}

// at solves for the residual e = Kα − s, which spares it K². The equation of α(μ) says
//
//	(I + μK)e = (γ − 1)(1 − r)s    r = γsᵀK⁻¹(s + e)    Wα = (1 − r)s + e
func (p *path) at(mu float64) step {
	spike := float64(p.gamma * p.ss)
	pivot, negative := p.resolve(p.y, 1, mu)
	pivot += float64(mu * spike)
	length := norm(p.y)
	p.whiten(p.y)
	pull := float64((p.gamma - 1) * spike * dot(p.white, p.y))
	divisor := float64(pivot*(1+p.rho)) + pull
	missing, residual := pivot/divisor, (p.gamma-1)/divisor // 1 − r, and e over ‖s‖y
	scale(p.y, residual)
	addScaled(p.y, missing, p.white)

	// H + μK² is K(I + μK) plus (γ² − γ)ssᵀ, which can move one eigenvalue across
	// zero, upward if γ > 1. It does so when divisor and pivot differ in sign.
	if pivot < 0 {
		negative++
	}
	crossed := (pivot < 0) != (divisor < 0)
	return step{
		test:    ray.Square(missing) + float64(p.ss*dot(p.y, p.y)),
		r:       (p.rho + pull/divisor) / (1 + p.rho),
		misfit:  math.Abs(residual) * length,
		minimum: negative == 0 && !crossed || negative == 1 && crossed && p.gamma > 1,
	}
}

// seek returns the step with μ ≥ 0 at which a rising function of it passes zero.
func (p *path) seek(excess func(step) float64) (found step) {
	rise(1/(ray.Square(p.alpha[0])+float64(p.gamma*p.ss)), func(mu float64) float64 {
		found = p.at(mu)
		return excess(found)
	})
	return found
}
