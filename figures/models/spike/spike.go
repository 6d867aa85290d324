// Package spike solves the stylized one-spike model exactly (Ranade and Sahai,
// "The Fourth Quadrant: A Stylized View of Benign Misfitting").
//
// Each of n training examples is x = (√γ, z) with label 1. The nuisance vectors
// z are orthogonal, with squared length d0. A fresh example is Gaussian. A
// predictor Σαᵢxᵢ has signal response r = γΣαᵢ, and at any r equal weights are
// best on both errors, so that everything follows from q = n/d0.
//
// A value that does not exist is NaN, or nil. An argument outside its domain
// gives a *model.ParamError.
package spike

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
)

// Models lists what configs can name.
var Models = []*model.Model{
	model.Row("spike.landmarks", "The interpolator, the best in span, calibration, and the best under a cap or at zero gap.", Landmarks),
	model.Rows("spike.points", "A row for each landmark of the ray, to mark them on a plot.", Points),
	model.Row("spike.ray", "The equal-weights predictor with signal response r.", Ray),
	model.Row("spike.needs", "The least n at which each predictor reaches a target test error.", Needs),
	model.Row("spike.thresholds", "The sample thresholds d0/γ² and d0/γ, and where misfitting ends.", Thresholds),
	model.Row("spike.feature_cost", "The least γ at which each predictor reaches a target test error.", FeatureCost),
	model.Row("spike.robust", "The risk of the best in span when an adversary moves the nuisance.", Robust),
	model.Row("spike.redistribution", "The errors before and after weight moves from one example to another.", Redistribution),
	model.Rows("spike.weights", "A row for each example's weight, before and after weight moves.", Weights),
	model.Rows("spike.modes", "A row for each eigendirection of W: what it adds to test and to training error.", Modes),
	model.Row("spike.projection", "The angle between the ideal predictor and the training span.", Projection),
	model.Rows("spike.cross_section", "A row for each vector in the plane of the ideal predictor and its projection.", CrossSection),
	model.Rows("spike.sgd_match", "The rate factor at which one pass of SGD has the interpolator's signal response.", SGDMatch),
	model.Row("spike.sgd_step", "What one SGD update does to the loss of its own point.", SGDStep),
}

// A Design is a stylized training set.
type Design struct {
	N     int     `doc:"training examples, at most d0" min:"1"`
	D0    int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Gamma float64 `doc:"spike strength γ" above:"0" max:"1e15"`
}

// Validate refuses more examples than can be orthogonal.
func (d Design) Validate() error { return ray.AtMostD0("n", d.N, d.D0) }

func (d Design) ray() ray.Ray { return ray.Ray{Gamma: d.Gamma, Q: float64(d.N) / float64(d.D0)} }

// rho returns ρ = nγ/d0.
func (d Design) rho() float64 { return float64(d.N) * d.Gamma / float64(d.D0) }

// share returns each example's weight α at signal response r.
func (d Design) share(r float64) float64 { return r / (float64(d.N) * d.Gamma) }
