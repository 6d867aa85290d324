// Package table holds typed columns, and no more: models import it, so
// whatever is added here makes every simulation stale.
package table

import "strings"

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

// Rows returns the numbers of the first n rows: 0, 1, …, n − 1.
func Rows(n int) []int {
	rows := make([]int, n)
	for i := range rows {
		rows[i] = i
	}
	return rows
}
