package model

import (
	"fmt"
	"math"

	"github.com/refig/refig/figures/table"
)

// An Input is the table that a config gives a model. A parameter struct holds
// an Input if the model needs one, and an *Input if it can do without.
// Many calls read it at once, so a model must not change it.
type Input struct {
	Table *table.Table
	notes *[]string
}

// Notef adds a line to the table's record, such as how many rows were left out.
func (in Input) Notef(format string, args ...any) {
	if in.notes != nil {
		*in.notes = append(*in.notes, fmt.Sprintf(format, args...))
	}
}

// Numbers returns the named columns, read-only, without the rows in which any is missing. It notes how many those were.
func (in Input) Numbers(names ...string) ([][]float64, error) {
	columns := make([][]float64, len(names))
	incomplete := map[int]bool{}
	byName := make(map[string]*table.Column, len(in.Table.Columns))
	for _, c := range in.Table.Columns {
		byName[c.Name] = c
	}
	for j, name := range names {
		c := byName[name]
		if c == nil {
			c = in.Table.Column(name) // in another letter case
		}
		if c == nil {
			return nil, &ParamError{"input", fmt.Sprintf("the input has no column %q", name), name, in.Table.Names()}
		}
		if !c.Type.Numeric() && c.Type != table.Bool {
			return nil, Errorf("input", "column %q of the input holds %s, not numbers", name, c.Type)
		}
		columns[j] = c.AsFloats()
		for i, x := range columns[j] {
			if math.IsNaN(x) {
				incomplete[i] = true
			} else if math.IsInf(x, 0) {
				return nil, Errorf("input", "column %q of the input is infinite in row %d", name, i+1)
			}
		}
	}
	if len(incomplete) == 0 {
		return columns, nil
	}
	in.Notef("left out %d of %d input rows for their missing values", len(incomplete), in.Table.Len())
	var complete []int
	for i := range in.Table.Len() {
		if !incomplete[i] {
			complete = append(complete, i)
		}
	}
	for j := range columns {
		columns[j] = table.Numbers("", columns[j]).Take(complete).Floats
	}
	return columns, nil
}
