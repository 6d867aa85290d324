// Package table holds typed columns, and no more: models import it, so
// whatever is added here makes every simulation stale.
package table

import (
	"fmt"
	"slices"
	"strings"
)

// A Table is a list of equally long columns with distinct names.
// A table with no rows serves as a schema.
type Table struct {
	Columns []*Column
}

// New returns a table of the given columns.
func New(columns ...*Column) *Table { return &Table{Columns: columns} }

// Len returns the number of rows.
func (t *Table) Len() int {
	if len(t.Columns) == 0 {
		return 0
	}
	return t.Columns[0].Len()
}

// Names returns the columns' names, in order.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Column returns the column of that name or else the only one that has it in another letter case, or nil.
func (t *Table) Column(name string) *Column {
	var folded *Column
	matches := 0
	for _, c := range t.Columns {
		if c.Name == name {
			return c
		}
		if strings.EqualFold(c.Name, name) {
			folded, matches = c, matches+1
		}
	}
	if matches != 1 {
		return nil
	}
	return folded
}

// Take returns the given rows, in the given order. Take(nil) is the table's schema.
func (t *Table) Take(rows []int) *Table {
	taken := &Table{Columns: make([]*Column, len(t.Columns))}
	for i, c := range t.Columns {
		taken.Columns[i] = c.Take(rows)
	}
	return taken
}

// Stack returns the rows of all the parts, one after another. Columns are matched by name, and are
// missing where a part lacks them. Integers and numbers stack as numbers; any other clash is an error.
func Stack(parts ...*Table) (*Table, error) {
	if len(parts) == 1 {
		return parts[0], nil
	}
	stacked, sources, rows := &Table{}, map[string][]*Column{}, 0
	for i, part := range parts {
		rows += part.Len()
		for _, c := range part.Columns {
			if sources[c.Name] == nil {
				sources[c.Name] = make([]*Column, len(parts))
				stacked.Columns = append(stacked.Columns, &Column{Name: c.Name})
			}
			sources[c.Name][i] = c
		}
	}
	for _, c := range stacked.Columns {
		if err := c.adoptType(sources[c.Name]); err != nil {
			return nil, err
		}
		c.grow(rows)
		for i, source := range sources[c.Name] {
			c.extend(source, parts[i].Len())
		}
	}
	return stacked, nil
}

// adoptType gives c the type that holds all the sources. A source with no value has no say.
func (c *Column) adoptType(sources []*Column) error {
	settled := false
	for _, source := range sources {
		if source == nil {
			continue
		}
		c.Computed = c.Computed || source.Computed
		switch blank := source.Blank(); {
		case c.Type == "" || !settled && !blank:
			c.Type, settled = source.Type, !blank
		case blank || source.Type == c.Type:
		case source.Type.Numeric() && c.Type.Numeric():
			c.Type = Number
		default:
			return fmt.Errorf("column %q is %s in one part and %s in another", c.Name, c.Type, source.Type)
		}
	}
	return nil
}

// Blank reports whether every cell is missing.
func (c *Column) Blank() bool {
	for i := range c.Len() {
		if !c.Value(i).Missing() {
			return false
		}
	}
	return true
}

func (c *Column) grow(rows int) {
	switch c.Type {
	case Number:
		c.Floats = slices.Grow(c.Floats, rows)
	case Text:
		c.Texts = slices.Grow(c.Texts, rows)
	default:
		c.Ints = slices.Grow(c.Ints, rows)
	}
}

func (c *Column) extend(source *Column, rows int) {
	if source != nil && source.Type == c.Type {
		c.Floats = append(c.Floats, source.Floats...)
		c.Ints = append(c.Ints, source.Ints...)
		c.Texts = append(c.Texts, source.Texts...)
		return
	}
	for i := range rows {
		if source == nil {
			c.Append(Value{})
		} else {
			c.Append(source.Value(i))
		}
	}
}
