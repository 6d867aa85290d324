package model

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/refig/refig/figures/table"
)

// Args holds parameters by name. One that is not a list has one value.
type Args map[string][]table.Value

// A Call asks a model for the rows of some points.
type Call struct {
	Fixed  Args
	Points *table.Table // a row per point and a column per swept parameter; nil is one point
	Input  *table.Table // nil for none; for Check its schema will do, or an empty table if that is unknown

	// Enough, which may be nil, is asked between points that share no work. If it says so, Run returns the points so far.
	Enough func() bool
}

// Len returns the number of points.
func (c Call) Len() int {
	if c.Points == nil {
		return 1
	}
	return c.Points.Len()
}

// Check returns every mistake in a call that shows without running it, joined. Most are of type *ParamError.
func (m *Model) Check(call Call) error {
	b, err := m.bind(call)
	if err != nil {
		return err
	}
	var errs []error
	blamed := map[string]bool{}
	for point := range call.Len() {
		if _, err := b.seek(point); err != nil {
			param := ""
			if wrong, ok := errors.AsType[*ParamError](err); ok {
				param = wrong.Param
			}
			if !blamed[param] {
				blamed[param], errs = true, append(errs, err)
			}
		}
	}
	return errors.Join(errs...)
}

// A binding holds the parameter structs of a call, set to one of its points.
type binding struct {
	stages []reflect.Value
	swept  []*Param
	points *table.Table
	notes  []string
}

func (m *Model) bind(call Call) (*binding, error) {
	b := &binding{points: call.Points}
	for _, s := range m.stages {
		params := reflect.New(s.params).Elem()
		if s.input != nil && call.Input != nil {
			input := reflect.ValueOf(&Input{Table: call.Input, notes: &b.notes})
			if m.NeedsInput {
				input = input.Elem()
			}
			params.FieldByIndex(s.input).Set(input)
		}
		b.stages = append(b.stages, params)
	}
	var errs []error
	if call.Input == nil && m.NeedsInput {
		errs = append(errs, Errorf("input", "%s needs an input table", m.Name))
	} else if call.Input != nil && !m.TakesInput {
		errs = append(errs, Errorf("input", "%s takes no input table", m.Name))
	}
	given := slices.Sorted(maps.Keys(call.Fixed))
	if call.Points != nil {
		given = append(given, call.Points.Names()...)
	}
	misspelt := false
	for i, name := range given {
		switch p := m.Param(name); {
		case p == nil:
			misspelt = true
			errs = append(errs, &ParamError{name, fmt.Sprintf("%s has no parameter %q", m.Name, name), name, m.paramNames()})
		case i < len(call.Fixed):
			errs = append(errs, b.fix(p, call.Fixed[name], call.Input))
		case call.Fixed[name] != nil:
			errs = append(errs, Errorf(name, "%s is both fixed and swept", name))
		default:
			b.swept = append(b.swept, p)
			errs = append(errs, p.checkAll(call.Points.Columns[i-len(call.Fixed)], call.Input))
		}
	}
	for i := range m.Params {
		switch p := &m.Params[i]; {
		case slices.Contains(given, p.Name):
		case p.Default != nil:
			p.set(b.stages[p.stage], p.Default...)
		case p.Required && !misspelt: // a misspelling is the likelier mistake, and is reported
			errs = append(errs, Errorf(p.Name, "%s needs the parameter %q", m.Name, p.Name))
		}
	}
	return b, errors.Join(errs...)
}

func (m *Model) paramNames() []string {
	names := make([]string, len(m.Params))
	for i, p := range m.Params {
		names[i] = p.Name
	}
	return names
}

func (b *binding) fix(p *Param, values []table.Value, input *table.Table) error {
	if !p.List && len(values) != 1 {
		return Errorf(p.Name, "%s takes one value; to run several, sweep it", p.Name)
	}
	converted := make([]table.Value, len(values))
	for i, v := range values {
		var err error
		if converted[i], err = p.accept(v, input); err != nil {
			return err
		}
	}
	p.set(b.stages[p.stage], converted...)
	return nil
}

func (p *Param) checkAll(values *table.Column, input *table.Table) error {
	for i := range values.Len() {
		if _, err := p.accept(values.Value(i), input); err != nil {
			return err
		}
	}
	return nil
}

func (p *Param) accept(v table.Value, input *table.Table) (table.Value, error) {
	v, err := p.Convert(v)
	if err == nil && p.Column && input != nil && len(input.Columns) > 0 && input.Column(v.Text) == nil {
		err = &ParamError{p.Name, fmt.Sprintf("the input has no column %q", v), v.Text, input.Names()}
	}
	return v, err
}

// seek sets the parameters to a point, and reports whether the first stage differs from that of the point before.
func (b *binding) seek(point int) (restart bool, err error) {
	restart = point == 0
	for i, p := range b.swept {
		column := b.points.Columns[i]
		if point > 0 && column.Value(point) == column.Value(point-1) {
			continue
		}
		v, _ := p.Convert(column.Value(point)) // bind has accepted it
		p.set(b.stages[p.stage], v)
		restart = restart || p.Shared
	}
	for _, params := range b.stages {
		if v, ok := params.Addr().Interface().(interface{ Validate() error }); ok {
			if err := v.Validate(); err != nil {
				return restart, err
			}
		}
	}
	return restart, nil
}
