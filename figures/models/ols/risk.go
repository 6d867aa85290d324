package ols

import (
	"math"

	"github.com/refig/refig/figures/model"
)

// A Design is the size and the noise of a regression on Gaussian features.
type Design struct {
	N        int     `min:"1" max:"1e12" doc:"training examples"`
	P        int     `min:"1" max:"1e12" doc:"features"`
	NoiseVar float64 `min:"0" max:"1e60" default:"1" doc:"the variance σ² of the label noise"`
}

// RiskParams are the arguments of [Risk].
type RiskParams struct {
	Design
	Signal *float64 `min:"0" max:"1e60" doc:"‖β‖², which test needs where p > n"`
}

// Risks are expected squared errors.
type Risks struct {
	Ratio          float64 `doc:"p/n"`
	Train          float64 `doc:"the error on the training set; 0 for p ≥ n"`
	FittedVariance float64 `doc:"the mean variance of the fitted values"`
	InSample       float64 `doc:"the error on the training features with fresh noise"`
	Test           float64 `doc:"the error on fresh examples; missing where it is infinite, and for p > n without signal"`
	TestLimit      float64 `doc:"the limit of test as n and p grow at this ratio; missing for p ≥ n"`
}

// Risk returns the exact expected errors. With k = min(n, p),
//
//	train = σ²(1 − k/n)    fitted_variance = σ²k/n    in_sample = σ²(1 + k/n)
//	test  = σ² + σ²k/(|n − p| − 1) + ‖β‖²(1 − k/p)    test_limit = σ²/(1 − p/n)
func Risk(a RiskParams) (Risks, error) {
	if err := model.Check(a); err != nil {
		return Risks{}, err
	}
	n, p, noise := float64(a.N), float64(a.P), a.NoiseVar
	k, spare := min(n, p), math.Abs(n-p)
	r := Risks{Ratio: p / n, Train: noise * (n - k) / n, FittedVariance: noise * k / n, InSample: noise * (n + k) / n, TestLimit: math.NaN()}
	if p < n {
		r.TestLimit = noise * n / spare
	}
	if spare > 1 {
		r.Test = noise + noise*k/(spare-1)
	} else if noise > 0 {
		r.Test = math.NaN()
	}
	if p > n && a.Signal == nil {
		r.Test = math.NaN()
	} else if p > n {
		r.Test += *a.Signal * spare / p
	}
	return r, nil
}

// RidgelessParams are the arguments of [Ridgeless].
type RidgelessParams struct {
	Ratio    float64 `min:"0" max:"1e12" doc:"features per example, p/n"`
	NoiseVar float64 `min:"0" max:"1e60" default:"1" doc:"the variance σ² of the label noise"`
	Signal   float64 `min:"0" max:"1e60" default:"1" doc:"‖β‖², the variance of the true function"`
}

// Limits are the errors that least squares tends to as n and p grow at a fixed ratio.
type Limits struct {
	Excess   float64 `doc:"the excess risk, bias2 + variance; missing at ratio 1, where noise makes it infinite"`
	Test     float64 `doc:"the error on fresh examples, σ² + excess"`
	Bias2    float64 `doc:"the squared bias of the mean fit"`
	Variance float64 `doc:"the variance of the fit, from both the noise and the features"`
}

// Ridgeless returns the limit of the excess risk (Hastie, Montanari, Rosset and Tibshirani, 2022):
//
//	ratio < 1:  σ²·ratio/(1 − ratio)
//	ratio > 1:  ‖β‖²(1 − 1/ratio) + σ²/(ratio − 1),  of which ‖β‖²(1 − 1/ratio)² is squared bias
func Ridgeless(a RidgelessParams) (Limits, error) {
	if err := model.Check(a); err != nil {
		return Limits{}, err
	}
	var l Limits
	switch {
	case a.Ratio < 1:
		l.Variance = a.NoiseVar * a.Ratio / (1 - a.Ratio)
	case a.Ratio > 1:
		unseen := (a.Ratio - 1) / a.Ratio
		l.Bias2 = float64(a.Signal * unseen * unseen)
		l.Variance = a.Signal*unseen/a.Ratio + a.NoiseVar/(a.Ratio-1)
	case a.NoiseVar > 0:
		l.Variance = math.NaN()
	}
	l.Excess = l.Bias2 + l.Variance
	l.Test = a.NoiseVar + l.Excess
	return l, nil
}
