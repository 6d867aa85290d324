package tablecsv

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/refig/refig/figures/table"
)

// A Heading is a column's name and type, which CSV cannot carry and so a record does.
type Heading struct {
	Name string     `json:"name"`
	Type table.Type `json:"type"`
}

// Headings returns those of a table.
func Headings(t *table.Table) []Heading {
	headings := make([]Heading, len(t.Columns))
	for i, c := range t.Columns {
		headings[i] = Heading{c.Name, c.Type}
	}
	return headings
}

// Decode reads a sidecar that must have the given columns.
func Decode(content []byte, headings []Heading) (*table.Table, error) {
	if len(headings) == 0 {
		return &table.Table{}, nil
	}
	reader := csv.NewReader(bytes.NewReader(content))
	reader.ReuseRecord = true
	header, err := reader.Read()
	if err != nil {
		return nil, fmt.Errorf("its header cannot be read: %w", err)
	}
	if len(header) != len(headings) {
		return nil, fmt.Errorf("it has %d columns, not %d", len(header), len(headings))
	}
	t := &table.Table{}
	for i, h := range headings {
		if unguard(header[i]) != h.Name {
			return nil, fmt.Errorf("its column %d is %q, not %q", i+1, header[i], h.Name)
		}
		t.Columns = append(t.Columns, &table.Column{Name: h.Name, Type: h.Type})
	}
	for row := 1; ; row++ {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return t, nil
		}
		if err != nil {
			return nil, err
		}
		for i, c := range t.Columns {
			v, ok := parse(cells[i], c.Type)
			if !ok {
				return nil, fmt.Errorf("row %d, column %s: %q is not of type %s", row, c.Name, cells[i], c.Type)
			}
			c.Append(v)
		}
	}
}

func unguard(cell string) string {
	if guarded(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

func parse(cell string, t table.Type) (v table.Value, ok bool) {
	if cell == "" {
		return table.Value{}, true
	}
	switch t {
	case table.Number:
		x, err := strconv.ParseFloat(cell, 64)
		return table.NumberValue(x), err == nil
	case table.Integer:
		n, err := strconv.ParseInt(cell, 10, 64)
		return table.IntegerValue(n), err == nil
	case table.Bool:
		return table.BoolValue(cell == "true"), cell == "true" || cell == "false"
	case table.Time:
		layout := time.RFC3339Nano
		if len(cell) == len(time.DateOnly) {
			layout = time.DateOnly
		}
		moment, err := time.Parse(layout, cell)
		return table.TimeValue(moment), err == nil
	}
	return table.TextValue(unguard(cell)), t == table.Text
}
