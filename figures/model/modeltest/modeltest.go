// Package modeltest checks that a model keeps the promise on which refig's cache rests:
// its rows depend on its parameters, its input and its registered code, and on nothing else.
package modeltest

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/sweep"
	"github.com/refig/refig/figures/table"
)

// Check runs a model in the ways that refig may, and returns the table that a config would get.
// config holds a table's params, sweep and digits, written as in a figure's config. input may be nil.
//
// It is an error if the model's source, or that of a package that it uses, is not registered; if the model changes its
// input; or if a point's rows differ, in the digits that are kept, between a first run, a second, a run in the
// opposite order, a run of each point alone, and runs at the same time. Sweep a few points, and test with -race too.
func Check(m *model.Model, config string, input *table.Table) (*table.Table, error) {
	if _, err := code.Parts(m.Package); err != nil {
		return nil, err
	}
	t, err := newTrial(m, config, input)
	if err != nil {
		return nil, err
	}
	before := cells(input)
	first, err := m.Run(t.call)
	if err != nil {
		return nil, err
	}
	if t.want = t.byPoint(first); !slices.Equal(cells(input), before) {
		return nil, fmt.Errorf("%s changes its input, which other calls read too", m.Name)
	}
	if err := t.repeatEveryWay(); err != nil {
		return nil, err
	}
	return sweep.Join(t.call.Points, sweep.Round(first.Rows, t.digits), first.Counts)
}

// A trial is a call, and what each of its points gave the first time.
type trial struct {
	model  *model.Model
	call   model.Call
	digits int
	want   [][]string
}

func newTrial(m *model.Model, config string, input *table.Table) (*trial, error) {
	figure, err := spec.ParseFigure("test", "", fmt.Appendf(nil, "[data.test]\nmodel = %q\n%s", m.Name, config), nil)
	if err != nil {
		return nil, err
	}
	declared := figure.Data["test"]
	if len(declared.References()) > 0 || len(declared.Steps) > 0 {
		return nil, errors.New("modeltest takes params, sweep and digits, but no steps and no other table's name")
	}
	points, err := declared.Sweep.Cross(m, declared.Digits)
	if err != nil {
		return nil, err
	}
	t := &trial{model: m, call: model.Call{Fixed: declared.Params, Points: points, Input: input}, digits: declared.Digits}
	return t, m.Check(t.call)
}

func (t *trial) repeatEveryWay() error {
	forward := table.Rows(t.call.Len())
	if err := t.repeat("on a second run", forward); err != nil {
		return err
	}
	backward := slices.Clone(forward)
	slices.Reverse(backward)
	if err := t.repeat("when the points run in the opposite order", backward); err != nil {
		return err
	}
	for _, point := range forward {
		if err := t.repeat("when the point runs alone", []int{point}); err != nil {
			return err
		}
	}
	orders := [][]int{forward, backward, forward, backward}
	errs := make([]error, len(orders))
	var runs sync.WaitGroup
	for i, order := range orders {
		runs.Go(func() { errs[i] = t.repeat("when several calls run at once", order) })
	}
	runs.Wait()
	return cmp.Or(errs...)
}

// repeat runs some points in the given order, and compares each with its first run.
func (t *trial) repeat(when string, points []int) error {
	call := t.call
	if call.Points != nil {
		call.Points = call.Points.Take(points)
	}
	result, err := t.model.Run(call)
	if err != nil {
		return fmt.Errorf("%s fails %s: %w", t.model.Name, when, err)
	}
	for i, got := range t.byPoint(result) {
		for j, want := range t.want[points[i]] {
			if got[j] != want {
				return fmt.Errorf("%s is not repeatable%s: it gave %s, but %s %s", t.model.Name, t.describe(points[i]), want, got[j], when)
			}
		}
	}
	return nil
}

// byPoint spells out what each point gave. The counts come first, so two lists differ before the shorter one ends.
func (t *trial) byPoint(result model.Result) [][]string {
	rounded, next := sweep.Round(result.Rows, t.digits), 0
	points := make([][]string, len(result.Counts))
	for point, count := range result.Counts {
		rows := make([]int, count)
		for i := range rows {
			rows[i], next = next, next+1
		}
		values := cells(rounded.Take(rows))
		points[point] = append([]string{
			fmt.Sprintf("%d rows with %d values", count, len(values)),
			fmt.Sprintf("the notes %q", result.Notes[point]),
		}, values...)
	}
	return points
}

// cells lists a table's values in order of column name. Missing ones are left out, since
// a model whose columns depend on its parameters has those of other points as missing.
func cells(t *table.Table) []string {
	if t == nil {
		return nil
	}
	var all []string
	for _, name := range slices.Sorted(slices.Values(t.Names())) {
		for c, i := t.Column(name), 0; i < c.Len(); i++ {
			if v := c.Value(i); !v.Missing() {
				all = append(all, fmt.Sprintf("%s = %s in row %d", name, v, i+1))
			}
		}
	}
	return all
}

func (t *trial) describe(point int) string {
	if t.call.Points == nil {
		return ""
	}
	var values []string
	for _, c := range t.call.Points.Columns {
		values = append(values, c.Name+" = "+spec.Spell(c.Value(point)))
	}
	return " at " + strings.Join(values, ", ")
}
