package read

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/figures/table"
)

// list reads JSON values that are a row each: objects, arrays or single values.
func (d *document) list(values []gjson.Result) (*table.Table, error) {
	if len(values) == 0 {
		return nil, d.errorf(0, "the list of records is empty")
	}
	if values[0].IsArray() {
		return d.rows(values, false)
	}
	for row, record := range values {
		if record.IsObject() != values[0].IsObject() && record.Type != gjson.Null {
			return nil, d.errorf(d.line(record.Index), "record %d, %s, is not of the same shape as the first", row+1, show(record.Raw))
		}
		if record.Type == gjson.Null && values[0].IsObject() {
			continue
		}
		err := d.flatten(record, "", 0, func(key string, v gjson.Result) error {
			i, known := d.index[key]
			if !known {
				if i = d.add(key); row == 0 && len(values)*len(d.names) < len(d.text) {
					d.cells[i] = make([]string, 0, len(values))
				}
			}
			if len(d.cells[i]) > row {
				return d.errorf(d.line(v.Index), "record %d has the key %q twice", row+1, key).Hintf("rename one")
			}
			if err := d.checkSize(len(values), len(d.names)); err != nil {
				return err
			}
			d.cells[i] = append(append(d.cells[i], make([]string, row-len(d.cells[i]))...), d.cell(v))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	d.place = func(column, row int) int {
		members, _ := d.members(values[row])
		if i := slices.IndexFunc(members, func(m member) bool { return d.index[m.key] == column }); i >= 0 {
			return members[i].Index
		}
		return values[row].Index
	}
	return d.table(len(values))
}

// rows reads arrays as the lines of a CSV file, counted from 1.
func (d *document) rows(values []gjson.Result, headed bool) (*table.Table, error) {
	if err := d.refuseOthers("JSON", "array", "header", "start", "footer"); err != nil {
		return nil, err
	}
	rows := make([]row, len(values))
	for i, v := range values {
		rows[i].line = i + 1
		for _, element := range elements(v) {
			rows[i].cells = append(rows[i].cells, strings.TrimSpace(d.cell(element)))
		}
	}
	if headed && d.Header == nil {
		d.Header = new(1)
	}
	t, err := d.grid([]part{partOf(rows)}, 0)
	list := diag.All(err)
	for _, e := range list {
		if e.Line > 0 && e.Line <= len(values) {
			e.Line = d.line(values[e.Line-1].Index)
		}
	}
	return t, list.Err()
}

// columns reads an object of arrays. Its single values, such as settings, are repeated in each row.
func (d *document) columns(root gjson.Result, members []member) (*table.Table, error) {
	if indexed := indexedColumns(root); indexed != nil {
		members = indexed
	}
	// The columns option comes first here, so that it can leave out arrays of another length.
	chosen := func(m member) bool {
		return d.Columns == nil || slices.ContainsFunc(d.Columns, func(name string) bool { return strings.EqualFold(name, m.key) })
	}
	if err := d.checkSize(0, len(members)); err != nil {
		return nil, err
	}
	rows, first := 1, -1
	for i, m := range members {
		d.add(m.key)
		if m.Type != gjson.JSON || !chosen(m) {
			continue
		}
		m.ForEach(func(_, v gjson.Result) bool {
			d.cells[i] = append(d.cells[i], d.cell(v))
			return true
		})
		if first < 0 {
			rows, first = len(d.cells[i]), i
		} else if len(d.cells[i]) != rows {
			return nil, d.errorf(d.line(m.Index), "%q has %s, but %q has %d", m.key, plural.Count(len(d.cells[i]), "value"), members[first].key, rows).
				Hintf("choose arrays of one length with columns = [...]")
		}
	}
	if err := d.checkSize(rows, len(members)); err != nil {
		return nil, err
	}
	for i, m := range members {
		if m.Type != gjson.JSON {
			d.cells[i] = slices.Repeat([]string{d.cell(m.Result)}, rows)
		}
	}
	d.place = func(column, row int) int {
		if m := members[column]; m.Type == gjson.JSON {
			return elements(m.Result)[row].Index
		}
		return members[column].Index
	}
	return d.table(rows)
}

// indexedColumns returns the columns of what pandas writes by default, {"x": {"0": 1.5, "1": 2.5}}, or nil.
func indexedColumns(root gjson.Result) (columns []member) {
	var index []string
	root.ForEach(func(name, column gjson.Result) bool {
		var keys []string
		column.ForEach(func(key, value gjson.Result) bool {
			if keys = append(keys, key.Str); value.IsObject() || !allDigits(key.Str) {
				keys = nil
			}
			return keys != nil
		})
		if keys == nil || index != nil && !slices.Equal(keys, index) {
			columns = nil
			return false
		}
		index, columns = keys, append(columns, member{name.Str, column})
		return true
	})
	if columns == nil {
		return nil
	}
	if !root.Get("index").Exists() {
		columns = slices.Insert(columns, 0, member{"index", gjson.Parse(`["` + strings.Join(index, `","`) + `"]`)})
	}
	return columns
}
