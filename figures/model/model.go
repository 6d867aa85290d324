// Package model turns a Go function into a model that configs can name.
//
// A model is a pure function from a struct of parameters to rows. Validation,
// "refig models", the schema and the reference all come from those two structs.
// A field's name in configs is its Go name in snake case (NMax is n_max), and
// embedded structs are flattened. These tags apply:
//
//	name:"d0"             another name
//	doc:"…"               one line about it
//	default:"1"           makes a parameter optional; a list is written "0.25, 0.5"
//	min:"1" max:"9"       bounds, included
//	above:"0" below:"1"   bounds, excluded
//	enum:"iid|sensor"     the only texts allowed
//	column:"true"         the text names a column of the input table
//
// A parameter is an int, int64, float64, string or bool, a slice of one, or a
// pointer to one, which is nil when left out. A field of type [Input] takes the
// table that a config names as input. A rule that joins several parameters goes
// in a method Validate() error, which runs before anything is computed and so
// must not read the input's rows.
//
// A column is an int, int64, float64, string or bool, or a pointer to one. Nil
// and NaN are missing.
//
// The package that defines a model registers its source with package code.
package model

import (
	"reflect"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/table"
)

// A Model is a named function with typed parameters and columns.
type Model struct {
	Name    string
	Doc     string
	Package string // the import path whose code is hashed
	Params  []Param
	Columns []Field // nil where they are known only after a run

	TakesInput bool
	NeedsInput bool

	stages []stage
	// start runs the first stage, and returns the function that makes the rows of a point.
	start func(first reflect.Value) (func(last reflect.Value, out *output) error, error)
}

// Row returns a model that gives one row.
func Row[P, R any](name, doc string, f func(P) (R, error)) *Model {
	m := define(name, doc, code.Caller(), reflect.TypeFor[R](), reflect.TypeFor[P]())
	return m.each(func(p reflect.Value, out *output) error {
		row, err := f(*p.Addr().Interface().(*P))
		out.addRow(reflect.ValueOf(row))
		return err
	})
}

// Rows returns a model that gives any number of rows.
func Rows[P, R any](name, doc string, f func(P) ([]R, error)) *Model {
	m := define(name, doc, code.Caller(), reflect.TypeFor[R](), reflect.TypeFor[P]())
	return m.each(func(p reflect.Value, out *output) error {
		rows, err := f(*p.Addr().Interface().(*P))
		for i := range rows {
			out.addRow(reflect.ValueOf(&rows[i]).Elem())
		}
		return err
	})
}

// Table returns a model whose columns depend on its parameters.
func Table[P any](name, doc string, f func(P) (*table.Table, error)) *Model {
	m := define(name, doc, code.Caller(), nil, reflect.TypeFor[P]())
	return m.each(func(p reflect.Value, out *output) error {
		rows, err := f(*p.Addr().Interface().(*P))
		if err != nil {
			return err
		}
		return out.addTable(rows)
	})
}

// Staged returns a model that gives one row, for costly work that a sweep can share.
// prepare runs once for each distinct P; the function that it returns runs for each Q,
// one call at a time. Its row must not depend on the calls before it.
func Staged[P, Q, R any](name, doc string, prepare func(P) (func(Q) (R, error), error)) *Model {
	m := define(name, doc, code.Caller(), reflect.TypeFor[R](), reflect.TypeFor[P](), reflect.TypeFor[Q]())
	m.start = func(p reflect.Value) (func(reflect.Value, *output) error, error) {
		f, err := prepare(*p.Addr().Interface().(*P))
		return func(q reflect.Value, out *output) error {
			row, err := f(*q.Addr().Interface().(*Q))
			out.addRow(reflect.ValueOf(row))
			return err
		}, err
	}
	return m
}

func (m *Model) each(point func(reflect.Value, *output) error) *Model {
	m.start = func(reflect.Value) (func(reflect.Value, *output) error, error) { return point, nil }
	return m
}

// Param returns the parameter of that name, or nil.
func (m *Model) Param(name string) *Param {
	for i := range m.Params {
		if m.Params[i].Name == name {
			return &m.Params[i]
		}
	}
	return nil
}

// Schema returns the model's columns with no rows, or nil where they are known only after a run.
func (m *Model) Schema() *table.Table {
	if m.Columns == nil {
		return nil
	}
	schema := &table.Table{}
	for _, f := range m.Columns {
		schema.Columns = append(schema.Columns, &table.Column{Name: f.Name, Type: f.Type})
	}
	return schema
}
