package draw

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

// barrier minimises test under train ≤ limit by the interior-point method, which knows nothing of α(μ).
func (p *space) barrier(limit float64) Fit {
	n, ss := p.s.Len(), mat.Dot(p.s, p.s)
	var kk mat.Dense
	kk.Mul(&p.k, &p.k)
	alpha := solve(&p.k, p.s)
	for weight := 1.0; weight > 1e-11; weight /= 10 {
		for range 200 { // damped Newton steps on test/weight − log(limit − train)
			residual := times(&p.k, alpha)
			residual.SubVec(residual, p.s)
			slack, push := limit*ss-mat.Dot(residual, residual), times(&p.k, residual)
			gradient := times(&p.h, alpha)
			gradient.AddScaledVec(gradient, -p.gamma, p.s)
			gradient.AddScaledVec(gradient, weight/slack, push)
			hessian := mat.NewDense(n, n, nil)
			hessian.Apply(func(i, j int, _ float64) float64 {
				return p.h.At(i, j) + weight/slack*(kk.At(i, j)+2*push.AtVec(i)*push.AtVec(j)/slack)
			}, hessian)
			var move mat.VecDense
			_ = move.SolveVec(hessian, gradient) // a barrier's Hessian is ill-conditioned, and harmlessly so
			decrement := math.Sqrt(math.Abs(2 * mat.Dot(&move, gradient) / weight))
			alpha.AddScaledVec(alpha, -1/(1+decrement), &move)
			if decrement < 0.1 {
				break
			}
		}
	}
	return p.weigh(alpha)
}

func TestFrontierMatchesAGeneralSolver(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		spike := Spike{p.gamma}
		marks := expect.Must(d.Landmarks(spike))
		if got := expect.Must(d.Frontier(FrontierParams{spike, 0, ""})); got.Train != 0 || got.TrainRaw != 0 || math.Abs(got.Test-marks.TestInterp) > 1e-15 {
			t.Errorf("cap 0 gave %+v", got)
		}
		if got := expect.Must(d.Frontier(FrontierParams{spike, 1e9, ""})); got.Test != marks.TestBest {
			t.Errorf("a loose cap gave %+v", got)
		}
		for _, limit := range []float64{1e-40, 1e-300, 5e-324} {
			near(t, "test under a tiny cap", expect.Must(d.Frontier(FrontierParams{spike, limit, ""})).Test, marks.TestInterp, 1e-10)
		}
		if p.gamma == 1 {
			return
		}
		limit := 0.3 * marks.TrainBest
		got, want := expect.Must(d.Frontier(FrontierParams{spike, limit, ""})), p.barrier(limit)
		if !(math.Abs(got.Test-want.Test) < 1e-9 && math.Abs(got.R-want.R) < 1e-6 && got.Train == limit) {
			t.Errorf("got %+v, want %+v", got, want)
		}
		nearFit(t, expect.Must(d.Frontier(FrontierParams{spike, got.TrainRaw, "raw"})), got, 1e-12)
	})
}

// leastAtZeroGap searches directions from the best in span. Along each the gap is a
// quadratic, whose nearest root is a predictor with train_raw = test.
func (p *space) leastAtZeroGap() float64 {
	n, best := p.s.Len(), solve(&p.h, p.s)
	best.ScaleVec(p.gamma, best)
	fit := p.weigh(best)
	at := func(t float64, direction []float64) Fit {
		var alpha mat.VecDense
		alpha.AddScaledVec(best, t/mat.Norm(mat.NewVecDense(n, direction), 2), mat.NewVecDense(n, direction))
		return p.weigh(&alpha)
	}
	along := func(direction []float64) float64 {
		ahead, behind := at(1, direction), at(-1, direction)
		c, up, down := fit.TrainRaw-fit.Test, ahead.TrainRaw-ahead.Test, behind.TrainRaw-behind.Test
		a, b := (up+down)/2-c, (up-down)/2
		if b*b < 4*a*c {
			return math.Inf(1)
		}
		return at(-2*c/(b+math.Copysign(math.Sqrt(b*b-4*a*c), b)), direction).Test
	}
	rng, center, least := rand.New(rand.NewPCG(1, 2)), make([]float64, n), math.Inf(1)
	for try := range 2500 { // random search, ever closer to the best direction so far
		direction := make([]float64, n)
		for i := range direction {
			direction[i] = center[i] + rng.NormFloat64()*math.Exp(-float64(try)/300)
		}
		if test := along(direction); test < least {
			floats.Scale(1/norm(direction), direction)
			center, least = direction, test
		}
	}
	return least
}

func TestZeroGapMatchesADirectSearch(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		if p.s.Len() > 5 {
			return
		}
		got, want := expect.Must(d.Landmarks(Spike{p.gamma})).TestZeroGap, p.leastAtZeroGap()
		if !math.IsNaN(got) || !math.IsInf(want, 1) {
			near(t, "test_zero_gap", got, want, 1e-6)
		}
	})
}

func TestStylizedDrawHasTheClosedForms(t *testing.T) {
	const n, d0, gamma, rho = 100, 9000, 30.0, 1.0 / 3
	d := expect.Must(New(Design{n, d0, allStylized}))
	test := func(r float64) float64 { return (1-r)*(1-r) + r*r/(gamma*rho) }
	near(t, "test_zero_gap", expect.Must(d.Landmarks(Spike{gamma})).TestZeroGap, test(2/(2+1/rho-1/gamma)), 1e-13)
	near(t, "test at cap 1", expect.Must(d.Frontier(FrontierParams{Spike{gamma}, 1, ""})).Test, test(2*rho/(1+rho)), 1e-13)
	// Negative ridge reaches the best in span where d0 + nλ = d0/γ.
	near(t, "test at that λ", expect.Must(d.Ridge(RidgeParams{Spike{gamma}, (d0/gamma - d0) / n})).Test, 1.0/11, 1e-13)
}

func TestNothingLiesBelowTheFrontier(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		spike := Spike{p.gamma}
		var fits []Fit
		for _, lambda := range []float64{-0.1, -1e-3, 0, 0.1, 10} {
			if fit, err := d.Ridge(RidgeParams{spike, lambda}); err == nil {
				fits = append(fits, fit)
			}
		}
		for _, row := range expect.Must(d.SGD(SGDParams{spike, 2.2, 3})) {
			fits = append(fits, row.Fit)
		}
		for _, fit := range fits {
			if floor := expect.Must(d.Frontier(FrontierParams{spike, fit.Train, ""})).Test; !(fit.Test >= floor*(1-1e-10)) {
				t.Errorf("%+v is below the frontier's %v", fit, floor)
			}
		}
	})
}

func BenchmarkFrontier(b *testing.B) {
	for _, d0 := range []int{500, 600, 1000, 2000, 50000, 1e6} {
		b.Run(fmt.Sprint("d0=", d0), func(b *testing.B) {
			for b.Loop() {
				d, spike := expect.Must(New(Design{500, d0, Randomness{Seed: 1}})), Spike{30}
				top := d.ray(spike).Best().Train
				for i := range 200 {
					expect.Must(d.Frontier(FrontierParams{spike, top * float64(i) / 199, ""}))
				}
			}
		})
	}
}
