package learning

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/lstsq"
	"github.com/refig/refig/figures/models/vector"
	"github.com/refig/refig/figures/portable"
)

// TrainingParams are the options of [Training].
type TrainingParams struct {
	Split
	Steps     int     `min:"1" max:"1e6" default:"1000" doc:"steps of full-batch gradient descent"`
	Rate      float64 `above:"0" max:"1.99" default:"1" doc:"the step size, as a multiple of 1/L, where L is the largest curvature; descent diverges at 2"`
	Intercept bool    `default:"true" doc:"whether to fit a constant term"`
}

// A Step holds the errors of a fit in progress.
type Step struct {
	Step       int     `doc:"steps taken, from 0"`
	Train      float64 `doc:"the error on the rows being fitted"`
	Validation float64 `doc:"the error on the holdout"`
	Gap        float64 `doc:"validation − train"`
}

// Training follows one fit, to the first subsample that [Curve] would draw, from w = 0:
//
//	w += rate/L · Xᵀ(y − Xw)/n,  L = the largest eigenvalue of XᵀX/n, to four digits
//
// The features are first scaled to mean square 1 on those rows, so that their units do not matter.
// With an intercept, they and the target are also centred there.
func Training(data lstsq.Data, a TrainingParams) ([]Step, error) {
	if err := model.Check(a); err != nil {
		return nil, err
	}
	pool, holdout, err := a.divide(data)
	if err != nil {
		return nil, err
	}
	// In every column, the n training rows come first, and the holdout after them.
	rows := slices.Concat(a.sampler(pool)(), holdout)
	residuals := a.take(data.Target.Values, rows)
	var columns [][]float64
	for _, feature := range data.Features {
		x := a.take(feature.Values, rows)
		if size := math.Sqrt(meanSquare(x[:a.N])); size > 0 {
			for i := range x {
				x[i] /= size
			}
			columns = append(columns, x)
		}
	}
	curvature, err := largestCurvature(columns, a.N)
	if err != nil {
		return nil, err
	}
	steps, gradient := make([]Step, a.Steps+1), make([]float64, len(columns))
	roundOff := 1e-26 * meanSquare(residuals[:a.N])
	for t := range steps {
		train, validation := meanSquare(residuals[:a.N]), meanSquare(residuals[a.N:])
		if train <= roundOff {
			train = 0
		}
		if validation <= roundOff {
			validation = 0
		}
		steps[t] = Step{t, train, validation, validation - train}
		for j, x := range columns {
			gradient[j] = lstsq.Dot(x[:a.N], residuals) / float64(a.N)
		}
		for j, x := range columns {
			vector.AddScaled(residuals, -a.Rate/curvature*gradient[j], x)
		}
	}
	return steps, nil
}

// take returns the given rows of a column, centred on the first n if there is an intercept.
func (a TrainingParams) take(column []float64, rows []int) []float64 {
	x := make([]float64, len(rows))
	for i, row := range rows {
		x[i] = column[row]
	}
	if a.Intercept {
		centre := x[0] // a constant must become exactly 0, which its rounded mean might not make it
		if slices.Min(x[:a.N]) < slices.Max(x[:a.N]) {
			centre = portable.Mean(x[:a.N])
		}
		floats.AddConst(-centre, x)
	}
	return x
}

func meanSquare(x []float64) float64 { return lstsq.Dot(x, x) / float64(len(x)) }

// largestCurvature returns the top eigenvalue of XᵀX/n, rounded so that the last bits, which differ by CPU, do not show.
func largestCurvature(columns [][]float64, n int) (float64, error) {
	if len(columns) == 0 {
		return 1, nil
	}
	transposed := mat.NewDense(len(columns), n, nil)
	for j, x := range columns {
		transposed.SetRow(j, x[:n])
	}
	var factor mat.Matrix = transposed
	if n < len(columns) { // XXᵀ is smaller, and has the same top eigenvalue
		factor = transposed.T()
	}
	var gram mat.SymDense
	gram.SymOuterK(1/float64(n), factor)
	var eigen mat.EigenSym
	if !eigen.Factorize(&gram, false) {
		return 0, model.Errorf("input", "the eigenvalues of the input's features did not converge")
	}
	return portable.Round(slices.Max(eigen.Values(nil)), 4), nil
}
