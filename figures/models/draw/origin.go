package draw

import (
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
)

// An origin says where a config's training set comes from: a design, or the input table.
type origin struct {
	Input *model.Input
	N     *int `doc:"training examples, at most d0; left out with an input" min:"1" max:"5000"`
	D0    *int `doc:"nuisance coordinates; left out with an input" min:"1" max:"1e12"`
	Randomness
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
