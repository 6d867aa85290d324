// Package ray scores the multiples of the minimum-norm interpolator, α ∝ W⁻¹s.
// Whatever the training set, they depend on it through q = sᵀW⁻¹s alone.
//
// As in the packages that use it, float64(x*y) keeps a product from fusing with
// a sum, so that every CPU gives the same bits.
package ray

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// A Ray is given by a spike strength γ > 0 and by q > 0.
type Ray struct{ Gamma, Q float64 }

// A Point is a predictor on a ray.
type Point struct {
	R float64 `doc:"signal response"`
	Score
}

// A Score holds a predictor's errors and its coordinates.
type Score struct {
	Test       float64 `doc:"test error"`
	Train      float64 `doc:"training error, over that of predicting zero"`
	SignalCoef float64 `doc:"the predictor's spike coordinate, r/√γ"`
	FreshRMS   float64 `doc:"the norm of its nuisance part: the RMS nuisance response of a fresh point"`
	Norm       float64 `doc:"its whole norm"`
}

// A Landmark is a point that has a name.
type Landmark struct {
	Name string `name:"landmark" doc:"Predicting zero, Interpolator, Best in span or Calibration"`
	Point
}

// At returns the predictor with signal response r:
//
//	test = (1 − r)² + r²/(γ²q)    train = (1 − r − r/(γq))²
func (y Ray) At(r float64) Point {
	overshoot := r + r/y.rho() - 1
	if math.Abs(overshoot) <= 0x1p-51 { // r is the interpolator's, as nearly as a float can say
		overshoot = 0
	}
	return y.point(r, 1-r, overshoot)
}

// Overshooting returns the predictor that gives each training example 1 + e times its label:
//
//	r = (1 + e)·γq/(1 + γq)    train = e²
func (y Ray) Overshooting(e float64) Point {
	rho := y.rho()
	return y.point((1+e)*rho/(1+rho), (1-float64(e*rho))/(1+rho), e)
}

// Interpolator returns the predictor that fits exactly:
//
//	r = γq/(1 + γq)    test = (1 + q)/(1 + γq)²    train = 0
func (y Ray) Interpolator() Point { return y.Overshooting(0) }

// Best returns the predictor of least test error, on the ray and in the whole span:
//
//	r = γ²q/(1 + γ²q)    test = 1/(1 + γ²q)    train = ((γ − 1)/(1 + γ²q))²
func (y Ray) Best() Point {
	gain := y.gain()
	return y.point(gain/(1+gain), 1/(1+gain), y.bestOvershoot())
}

// Capped returns the ray's best predictor with train ≤ limit: r is the best
// one, clamped to (1 ± √limit) times the interpolator's.
func (y Ray) Capped(limit float64) Point {
	if e := y.bestOvershoot(); math.Abs(e) > math.Sqrt(limit) {
		return y.Overshooting(math.Copysign(math.Sqrt(limit), e))
	}
	return y.Best()
}

// Landmarks returns zero, the interpolator, the best in span and calibration (r = 1).
func (y Ray) Landmarks() []Landmark {
	return []Landmark{
		{"Predicting zero", y.At(0)},
		{"Interpolator", y.Interpolator()},
		{"Best in span", y.Best()},
		{"Calibration", y.Calibrated()},
	}
}

// Calibrated returns the predictor with r = 1:
//
//	test = 1/(γ²q)    train = 1/(γq)²
func (y Ray) Calibrated() Point { return y.point(1, 0, 1/y.rho()) }

func (y Ray) rho() float64           { return float64(y.Gamma * y.Q) }
func (y Ray) gain() float64          { return float64(y.Gamma * y.rho()) }
func (y Ray) bestOvershoot() float64 { return (y.Gamma - 1) / (1 + y.gain()) }

// point takes r, 1 − r and the overshoot, each from the formula that loses no digits.
func (y Ray) point(r, missing, overshoot float64) Point {
	signal, fresh := r/math.Sqrt(y.Gamma), math.Abs(r)/y.Gamma/math.Sqrt(y.Q)
	return Point{r, Score{
		Test:       portable.Square(missing) + portable.Square(fresh),
		Train:      portable.Square(overshoot),
		SignalCoef: signal,
		FreshRMS:   fresh,
		Norm:       math.Sqrt(portable.Square(signal) + portable.Square(fresh)),
	}}
}

// AtMostD0 refuses a count of examples above d0, where their Gram matrix has no inverse.
func AtMostD0(name string, n, d0 int) error {
	if n > d0 {
		return model.Errorf(name, "%s must be ≤ d0 (%d), not %d", name, d0, n)
	}
	return nil
}
