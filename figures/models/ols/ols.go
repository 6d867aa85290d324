// Package ols shows how the error of ordinary least squares depends on the ratio of features to examples,
// by formula and by simulation, and fits regressions to data.
//
// Unless a function says otherwise, an example is x ~ N(0, I) in p dimensions with label y = x·β + ε, where
// ε ~ N(0, σ²). There are n of them, no intercept, and for p > n the fit is the shortest that interpolates.
// A value that does not exist is NaN.
package ols

import "github.com/refig/refig/figures/model"

// Models lists the package's models for configs.
var Models = []*model.Model{
	model.Row("ols.risk", "The exact expected errors of least squares on Gaussian features.", Risk),
	model.Row("ols.ridgeless", "The limit of the minimum-norm fit's error as n and p grow at a fixed ratio.", Ridgeless),
	model.Row("ols.simulate", "The errors of least squares on Gaussian features, measured over random training sets.", Simulate),
	model.Row("ols.polynomial", "Noise, bias and variance of a polynomial fit to a bump, beside its measured error.", Polynomial),
	model.Rows("ols.fit", "A linear regression on a table: each term's estimate and standard error.", fitInput),
}
