package learning

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/lstsq"
	"github.com/refig/refig/figures/portable"
)

// CurveParams are the options of [Curve].
type CurveParams struct {
	Split
	Repeats   int     `min:"1" max:"100000" default:"15" doc:"subsamples, each fitted from scratch"`
	Lambda    float64 `min:"0" max:"1e120" default:"0" doc:"the ridge penalty: the fit minimises mean squared error + lambda·‖w‖², on the features as they are scaled"`
	Intercept bool    `default:"true" doc:"whether to fit a constant term, which is never penalised"`
}

// A Point holds the errors at one size and penalty, and the facts about them that a forecast needs.
type Point struct {
	Train        float64 `doc:"the mean error on the rows fitted; 0 where the fit interpolates"`
	Validation   float64 `doc:"the mean error on the holdout"`
	Gap          float64 `doc:"validation − train"`
	TrainSD      float64 `doc:"the sample standard deviation of train over the subsamples; missing if there is one"`
	ValidationSD float64 `doc:"the same for validation"`
	HoldoutSE    float64 `doc:"the standard error of validation that comes from the choice of holdout rows"`
	Rank         int     `doc:"independent terms in the fit, the intercept included"`
	Refits       int     `doc:"subsamples, as in repeats"`
	PoolRows     int     `doc:"complete rows outside the holdout"`
	HoldoutRows  int     `doc:"rows in the holdout"`
}

// Curve fits each of several subsamples of n rows by
//
//	minimising  mean (y − b − x·w)² + λ‖w‖²
//
// with the shortest w where several do, and averages its errors on those rows and on the holdout.
func Curve(data lstsq.Data, a CurveParams) (Point, error) {
	if err := model.Check(a); err != nil {
		return Point{}, err
	}
	pool, holdout, err := a.divide(data)
	if err != nil {
		return Point{}, err
	}
	problem, sample := lstsq.NewProblem(data.Columns(), data.Target.Values, a.Intercept), a.sampler(pool)
	fits := a.Repeats
	if a.N == len(pool) { // every subsample is the whole pool
		fits = 1
	}
	p := Point{Refits: a.Repeats, PoolRows: len(pool), HoldoutRows: len(holdout)}
	var train, validation []float64
	byRow := make([]float64, len(holdout))
	for len(train) < fits {
		subsets := make([][]int, min(lstsq.Batch, fits-len(train)))
		for i := range subsets {
			subsets[i] = sample()
		}
		for i, fit := range problem.SolveEach(subsets, a.Lambda) {
			fitted := 0.0
			if fit.Rank < a.N || a.Lambda > 0 {
				fitted = fit.MeanSquare(subsets[i], nil)
			}
			train, validation = append(train, fitted), append(validation, fit.MeanSquare(holdout, byRow))
			p.Rank = max(p.Rank, fit.Rank)
		}
	}
	p.Train, p.TrainSD = portable.MeanSD(train)
	p.Validation, p.ValidationSD = portable.MeanSD(validation)
	if fits < a.Repeats {
		p.TrainSD, p.ValidationSD = 0, 0
	}
	p.Gap = p.Validation - p.Train
	if _, sd := portable.MeanSD(byRow); p.Validation > 0 {
		p.HoldoutSE = sd / float64(fits) / math.Sqrt(float64(len(holdout)))
	}
	return p, nil
}
