package spike

import (
	"math"
	"sort"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
	"github.com/refig/refig/figures/portable"
)

// A Population is what examples are drawn from.
type Population struct {
	D0    int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Gamma float64 `doc:"spike strength γ" above:"0" max:"1e15"`
}

// NeedsParams are the arguments of [Needs].
type NeedsParams struct {
	Population
	Target float64 `doc:"the test error to reach" above:"0"`
	Cap    float64 `doc:"the most training error allowed to the capped predictor" default:"1" min:"0"`
}

// A NeedsRow holds sample counts. One is nil if d0 examples are too few.
type NeedsRow struct {
	NBest   *int `doc:"the least n at which the best in span reaches the target; missing if none ≤ d0 does"`
	NInterp *int `doc:"the same for the interpolator"`
	NCapped *int `doc:"the same for the best under the cap"`
}

// tie is the round-off within which an error counts as equal to its target.
const tie = 0x1p-48

// Needs returns the least whole n ≤ d0 with test ≤ target, for three predictors.
func Needs(p NeedsParams) (NeedsRow, error) {
	if err := model.Check(p); err != nil {
		return NeedsRow{}, err
	}
	return NeedsRow{NBest: p.least(math.Inf(1)), NInterp: p.least(0), NCapped: p.least(p.Cap)}, nil
}

// least bisects on n. An error may rise before it falls (for γ < 1) but never
// after, so once n = 1 has failed, the counts that succeed come last.
func (p NeedsParams) least(limit float64) *int {
	reaches := func(extra int) bool {
		return Design{1 + extra, p.D0, p.Gamma}.ray().Capped(limit).Test <= p.Target*(1+tie)
	}
	if reaches(0) {
		return new(1)
	}
	if extra := sort.Search(p.D0, reaches); extra < p.D0 {
		return new(1 + extra)
	}
	return nil
}

// A ThresholdsRow holds the sample counts at which behaviour changes.
type ThresholdsRow struct {
	NPrediction    float64 `doc:"d0/γ², the scale at which prediction becomes useful"`
	NInterpolation float64 `doc:"d0/γ, the scale at which interpolation becomes useful"`
	NMisfit        float64 `doc:"the n below which the best in span trains worse than predicting zero; missing for γ ≤ 2"`
}

// Thresholds returns the counts that hold for any target:
//
//	n_prediction = d0/γ²    n_interpolation = d0/γ    n_misfit = (1 − 2/γ)·d0/γ
func Thresholds(p Population) (ThresholdsRow, error) {
	if err := model.Check(p); err != nil {
		return ThresholdsRow{}, err
	}
	d0 := float64(p.D0)
	row := ThresholdsRow{NPrediction: d0 / portable.Square(p.Gamma), NInterpolation: d0 / p.Gamma, NMisfit: math.NaN()}
	if p.Gamma > 2 {
		row.NMisfit = (p.Gamma - 2) * row.NPrediction
	}
	return row, nil
}

// FeatureCostParams are the arguments of [FeatureCost].
type FeatureCostParams struct {
	N      int     `doc:"training examples, at most d0" min:"1"`
	D0     int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Target float64 `doc:"the test error to reach" above:"0" below:"1"`
}

// Validate refuses more examples than can be orthogonal.
func (p FeatureCostParams) Validate() error { return ray.AtMostD0("n", p.N, p.D0) }

// A FeatureCostRow holds spike strengths.
type FeatureCostRow struct {
	GammaBest   float64 `doc:"the least γ at which the best in span reaches the target"`
	GammaInterp float64 `doc:"the same for the interpolator"`
}

// FeatureCost returns the least γ with test ≤ target. With q = n/d0:
//
//	γ_best = √((1/target − 1)/q)    γ_interp = (√((1 + q)/target) − 1)/q
func FeatureCost(p FeatureCostParams) (FeatureCostRow, error) {
	if err := model.Check(p); err != nil {
		return FeatureCostRow{}, err
	}
	q := float64(p.N) / float64(p.D0)
	return FeatureCostRow{
		GammaBest:   math.Sqrt((1 - p.Target) / p.Target / q),
		GammaInterp: (1 - p.Target + q) / (p.Target + math.Sqrt((1+q)*p.Target)) / q,
	}, nil
}
