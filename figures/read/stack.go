package read

import (
	"fmt"
	"slices"

	"github.com/refig/refig/figures/table"
)

// fileColumn names the column that says which of a glob's files a row is from.
const fileColumn = "file"

// Stack joins the tables of several files, with each one's label in a first column.
// A column that a later file spells in another letter case is the same column.
func Stack(labels []string, tables []*table.Table) (*table.Table, error) {
	seen, parts := &table.Table{}, make([]*table.Table, len(tables))
	for i, t := range tables {
		if slices.Contains(t.Names(), fileColumn) {
			return nil, fmt.Errorf("%s has a column called %q, which a glob needs for the file's name; leave it out with columns",
				labels[i], fileColumn)
		}
		parts[i] = table.New(table.Texts(fileColumn, slices.Repeat(labels[i:i+1], t.Len())))
		for _, c := range t.Columns {
			if earlier := seen.Column(c.Name); earlier != nil && t.Column(earlier.Name) == c {
				c = c.Renamed(earlier.Name)
			} else {
				seen.Columns = append(seen.Columns, c)
			}
			parts[i].Columns = append(parts[i].Columns, c)
		}
	}
	stacked, err := table.Stack(parts...)
	if err != nil {
		return nil, fmt.Errorf("the files do not stack: %w; settle it with types", err)
	}
	return stacked, nil
}
