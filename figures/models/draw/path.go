package draw

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/refig/refig/figures/models/vector"
	"github.com/refig/refig/figures/portable"
)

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
	pull := float64((p.gamma - 1) * spike * vector.Dot(p.white, p.y))
	divisor := float64(pivot*(1+p.rho)) + pull
	missing, residual := pivot/divisor, (p.gamma-1)/divisor // 1 − r, and e over ‖s‖y
	floats.Scale(residual, p.y)
	vector.AddScaled(p.y, missing, p.white)

	// H + μK² is K(I + μK) plus (γ² − γ)ssᵀ, which can move one eigenvalue across
	// zero, upward if γ > 1. It does so when divisor and pivot differ in sign.
	if pivot < 0 {
		negative++
	}
	crossed := (pivot < 0) != (divisor < 0)
	return step{
		test:    portable.Square(missing) + float64(p.ss*vector.Dot(p.y, p.y)),
		r:       (p.rho + pull/divisor) / (1 + p.rho),
		misfit:  math.Abs(residual) * length,
		minimum: negative == 0 && !crossed || negative == 1 && crossed && p.gamma > 1,
	}
}

// seek returns the step with μ ≥ 0 at which a rising function of it passes zero.
func (p *path) seek(excess func(step) float64) (found step) {
	rise(1/(portable.Square(p.alpha[0])+float64(p.gamma*p.ss)), func(mu float64) float64 {
		found = p.at(mu)
		return excess(found)
	})
	return found
}
