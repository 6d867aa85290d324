package pipeline

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/parallel"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/table"
)

// locate returns the mistakes in err, with the lines of those that are in configs.
func (r *run) locate(err error) diag.List {
	var located diag.List
	for _, e := range diag.All(err) {
		placed := *e
		if strings.EqualFold(filepath.Ext(e.File), ".toml") {
			locator, _ := r.locators.do(e.File, func() (*spec.Locator, error) {
				content, _ := r.readInside(e.File) // then there is no line to show
				return spec.NewLocator(content), nil
			})
			locator.Locate(&placed)
		}
		located.Add(&placed)
	}
	return located
}

// explain returns an error that ended a run as users should see it.
func (r *run) explain(err error) error {
	if err == nil || r.ctx.Err() != nil {
		return r.ctx.Err()
	}
	return r.locate(err).Sorted()
}

// contain calls f, and returns a panic as a mistake at a place, so that it fails one figure and not the run.
func contain(at diag.Place, f func() error) (err error) {
	if caught := parallel.Catch(func() { err = f() }); caught != nil {
		return at.Errorf("refig failed here by a fault of its own: %v", caught).Hintf("please report it, with this message and the config")
	}
	return err
}

// failure places an error from computing a table at its source, unless it has a place.
func (n *node) failure(err error) error {
	if _, placed := errors.AsType[*diag.Error](err); !placed && err != nil {
		err = fmt.Errorf("%s: %w", n.name, err)
	}
	return n.At.Key(n.Source()).Wrap(err)
}

// pointFailure says at which point a sweep failed.
func (n *node) pointFailure(err error, points *table.Table) error {
	if err == nil {
		return nil
	}
	where := n.name
	if failed, ok := errors.AsType[*model.PointError](err); ok && len(points.Columns) > 0 {
		var values []string
		for _, c := range points.Columns {
			values = append(values, c.Name+" = "+c.Value(failed.Point).String())
		}
		where += ", at " + strings.Join(values, ", ")
	}
	mistake := n.paramMistake(err)
	mistake.Message = where + ": " + mistake.Message
	return mistake
}

func (n *node) checkCall(call model.Call) error {
	joined, ok := n.model.Check(call).(interface{ Unwrap() []error })
	if !ok {
		return nil
	}
	var mistakes diag.List
	for _, err := range joined.Unwrap() {
		mistakes.Add(n.paramMistake(err))
	}
	return mistakes.Err()
}

// paramMistake places a model's error where the config gives the parameter that it blames.
func (n *node) paramMistake(err error) *diag.Error {
	at := n.At.Key(n.Source())
	blamed, ok := errors.AsType[*model.ParamError](err)
	if !ok {
		return at.Errorf("%v", err)
	}
	switch _, swept := n.Sweep.Axes[blamed.Param]; {
	case n.Params[blamed.Param] != nil:
		at = n.At.Key("params").Key(blamed.Param)
	case swept:
		at = n.At.Key("sweep").Key(blamed.Param)
	case blamed.Param == "input" && n.Input != "":
		at = n.At.Key("input")
	}
	return at.Errorf("%v", err).Suggest(blamed.Wrong, blamed.Choices)
}
