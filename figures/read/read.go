// Package read turns users' data files into typed tables.
package read

import (
	"bytes"
	"encoding/csv"
	"strconv"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/table"
)

// Table reads the content of the file called name. If only is not nil, other columns may be left out.
// The notes say what was skipped, and hold nothing of the data.
func Table(name string, content []byte, o Options, only []string) (t *table.Table, notes []string, err error) {
	if err := o.Check(); err != nil {
		return nil, nil, err
	}
	at := diag.Place{File: name}
	rows, err := csv.NewReader(bytes.NewReader(content)).ReadAll()
	if err != nil {
		return nil, nil, at.Wrap(err)
	}
	if len(rows) == 0 {
		return nil, nil, at.Errorf("the file is empty")
	}
	t = table.New()
	for i, name := range rows[0] {
		ints, floats, texts := table.Integers(name, nil), table.Numbers(name, nil), table.Texts(name, nil)
		for _, row := range rows[1:] {
			texts.Append(table.TextValue(row[i]))
			if row[i] == "" || row[i] == "NA" {
				ints.Append(table.Value{})
				floats.Append(table.Value{})
			}
			if n, err := strconv.ParseInt(row[i], 10, 64); err == nil {
				ints.Append(table.IntegerValue(n))
			}
			if x, err := strconv.ParseFloat(row[i], 64); err == nil {
				floats.Append(table.NumberValue(x))
			}
		}
		for _, c := range []*table.Column{ints, floats, texts} {
			if c.Len() == texts.Len() {
				t.Columns = append(t.Columns, c)
				break
			}
		}
	}
	return t, nil, nil
}
