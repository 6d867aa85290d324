package model

import (
	"fmt"
	"reflect"
	"runtime/debug"

	"github.com/refig/refig/figures/table"
)

// A Result holds the rows of a call's points, one point after another, unrounded.
type Result struct {
	Rows   *table.Table
	Counts []int            // how many rows each point gave
	Notes  map[int][]string // by point
}

// A PointError says at which point of a call the model failed.
type PointError struct {
	Point int
	Err   error
}

func (e *PointError) Error() string { return e.Err.Error() }
func (e *PointError) Unwrap() error { return e.Err }

// Run computes a call's points in order. A failure or a panic at a point comes back as a *PointError.
func (m *Model) Run(call Call) (result Result, err error) {
	b, err := m.bind(call)
	if err != nil {
		return Result{}, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %v\n%s", m.Name, cause, debug.Stack())
		}
		if err != nil {
			result, err = Result{}, &PointError{Point: len(result.Counts), Err: err}
		}
	}()
	out := output{fields: m.Columns, rows: m.Schema()}
	result.Notes = map[int][]string{}
	var evaluate func(reflect.Value, *output) error
	shared := 0 // how many notes the first stage made
	for point := range call.Len() {
		restart, err := b.seek(point)
		if err != nil {
			return result, err
		}
		if point > 0 && (restart || len(m.stages) == 1) && call.Enough != nil && call.Enough() {
			break
		}
		if restart {
			b.notes = nil
			if evaluate, err = m.start(b.stages[0]); err != nil {
				return result, err
			}
			shared = len(b.notes)
		}
		b.notes, out.count = b.notes[:shared:shared], 0
		if err := evaluate(b.stages[len(b.stages)-1], &out); err != nil {
			return result, err
		}
		if len(b.notes) > 0 {
			result.Notes[point] = b.notes
		}
		result.Counts = append(result.Counts, out.count)
	}
	if result.Rows = out.rows; result.Rows == nil {
		result.Rows, err = table.Stack(out.tables...)
	}
	return result, err
}

// An output gathers rows, if the model declares its columns, or else whole tables.
type output struct {
	fields []Field
	rows   *table.Table
	tables []*table.Table
	count  int
}

func (o *output) addRow(row reflect.Value) {
	for i := range o.fields {
		o.rows.Columns[i].Append(o.fields[i].get(row))
	}
	o.count++
}

func (o *output) addTable(t *table.Table) error {
	seen := map[string]bool{}
	for _, c := range t.Columns {
		if seen[c.Name] || c.Len() != t.Len() {
			return fmt.Errorf("the model's column %q repeats a name or differs in length from the first", c.Name)
		}
		seen[c.Name] = true
	}
	o.tables, o.count = append(o.tables, t), t.Len()
	return nil
}
