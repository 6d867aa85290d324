package draw

import "github.com/refig/refig/figures/model"

// Models lists what configs can name.
var Models = []*model.Model{
	model.Staged("draw.landmarks", "One training set's interpolator, best in span, calibration and zero gap.", staged((*Draw).Landmarks)),
	model.Rows("draw.points", "A row for each landmark of one training set's ray, to mark them on a plot.",
		func(p pointsParams) ([]PointsRow, error) { return rows(p.origin, p.Spike, (*Draw).Points) }),
	model.Staged("draw.ray", "The multiple of one training set's interpolator that has signal response r.", staged((*Draw).Ray)),
	model.Staged("draw.frontier", "The least test error in one training set's span, under a cap on training error.", staged((*Draw).Frontier)),
	model.Staged("draw.ridge", "Ridge regression on one training set, with a penalty of either sign.", staged((*Draw).Ridge)),
	model.Rows("draw.sgd", "A row for each update of SGD on one training set.",
		func(p sgdParams) ([]SGDRow, error) { return rows(p.origin, p.SGDParams, (*Draw).SGD) }),
	model.Rows("draw.spectrum", "A row for each singular value of one training set's nuisance, over √d0.", geometry((*Draw).Spectrum)),
	model.Rows("draw.gram", "A row for each entry of one training set's nuisance Gram matrix, over d0.", geometry((*Draw).Gram)),
}

type pointsParams struct {
	origin
	Spike
}

type sgdParams struct {
	origin
	SGDParams
}

type geometryParams struct {
	origin
	Gamma *float64 `doc:"accepted like the other draw models, though the nuisance does not depend on it" above:"0"`
}

func staged[Q, R any](f func(*Draw, Q) (R, error)) func(origin) (func(Q) (R, error), error) {
	return func(o origin) (func(Q) (R, error), error) {
		d, err := o.draw()
		return func(q Q) (R, error) { return f(d, q) }, err
	}
}

func rows[Q, R any](o origin, q Q, f func(*Draw, Q) ([]R, error)) ([]R, error) {
	d, err := o.draw()
	if err != nil {
		return nil, err
	}
	return f(d, q)
}

func geometry[R any](f func(*Draw) ([]R, error)) func(geometryParams) ([]R, error) {
	return func(p geometryParams) ([]R, error) {
		return rows(p.origin, p, func(d *Draw, _ geometryParams) ([]R, error) { return f(d) })
	}
}
