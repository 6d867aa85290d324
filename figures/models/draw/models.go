package draw

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
)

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

// An origin says where a config's training set comes from: a design, or the input table.
type origin struct {
	Input *model.Input
	N     *int `doc:"training examples, at most d0; left out with an input" min:"1" max:"5000"`
	D0    *int `doc:"nuisance coordinates; left out with an input" min:"1" max:"1e12"`
	Randomness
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

// Validate asks for a design or an input, and not for parts of both.
func (o origin) Validate() error {
	for _, p := range []struct {
		name          string
		given, needed bool
	}{
		{"n", o.N != nil, true},
		{"d0", o.D0 != nil, true},
		{"signal", o.Signal == Stylized, false},
		{"lengths", o.Lengths == Stylized, false},
		{"directions", o.Directions == Stylized, false},
	} {
		if o.Input != nil && p.given {
			return model.Errorf(p.name, "leave %s out: the input is the training set", p.name)
		}
		if o.Input == nil && p.needed && !p.given {
			return model.Errorf(p.name, "a draw needs the parameter %q, or an input table", p.name)
		}
	}
	if o.Input == nil {
		return ray.AtMostD0("n", *o.N, *o.D0)
	}
	if t := o.Input.Table; len(t.Columns) > 0 && t.Column("s") == nil {
		return &model.ParamError{Param: "input", Message: `the input needs its labels in a column "s"`, Wrong: "s", Choices: t.Names()}
	}
	return nil
}

func (o origin) draw() (*Draw, error) {
	if o.Input == nil {
		return New(Design{*o.N, *o.D0, o.Randomness})
	}
	t := o.Input.Table
	label := t.Column("s")
	if label == nil || len(t.Columns) < 2 {
		return nil, model.Errorf("input", `the input needs a column "s" and a column for each nuisance coordinate`)
	}
	nuisance := slices.DeleteFunc(t.Names(), func(name string) bool { return name == label.Name })
	columns, err := o.Input.Numbers(append(nuisance, label.Name)...)
	if err != nil {
		return nil, err
	}
	s := columns[len(nuisance)]
	if len(s) == 0 {
		return nil, model.Errorf("input", "the input has no complete row")
	}
	return FromData(s, mat.NewDense(len(nuisance), len(s), slices.Concat(columns[:len(nuisance)]...)).T())
}
