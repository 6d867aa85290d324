package read

import (
	"encoding/binary"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/refig/refig/figures/table"
)

const npyMagic = "\x93NUMPY"

// An array is the columns of a NumPy array, not yet decoded.
type array struct {
	shape   []int
	rows    int
	fields  []field
	records bool // the fields have names
}

var (
	npyHeader = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\{\s*'descr':\s*('[^']*'|\[.*\]),\s*'fortran_order':\s*(True|False),\s*'shape':\s*\(([\dL, ]*)\)`)
	})
	npyField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\(['"](.*?)['"], '([^']*)'\)(?:, |$)`) })

	errNpyDamaged = errors.New("the NumPy array is damaged or cut short")
)

// npy reads one array.
func (f *file) npy(content []byte) (*table.Table, error) {
	if err := f.refuseOthers("a NumPy array"); err != nil {
		return nil, err
	}
	a, err := f.array(content)
	if err != nil {
		return nil, f.wrap(err)
	}
	return f.arrayTable(a, "value")
}

// arrayTable reads an array as a whole table. A single column is called name.
func (f *file) arrayTable(a array, name string) (*table.Table, error) {
	if !a.records {
		names, err := f.giveNames(len(a.fields), 0)
		if err != nil {
			return nil, err
		}
		if len(a.shape) < 2 && f.Columns == nil {
			names[0] = name
		}
		for i := range a.fields {
			a.fields[i].name = names[i]
		}
	}
	return f.fieldTable(a.fields, a.rows, !a.records)
}

func (f *file) fieldTable(fields []field, rows int, named bool) (*table.Table, error) {
	names := make([]string, len(fields))
	for i, field := range fields {
		names[i] = field.name
	}
	picks, err := f.pick(names, 0, named)
	if err == nil {
		err = f.checkSize(rows, len(picks))
	}
	if err != nil {
		return nil, err
	}
	return f.build(picks, func(p pick) (*table.Column, error) { return f.retyped(p, fields[p.index].column(rows)) })
}

// array parses the header of an npy file, and finds each column's place in the data.
func (f *file) array(content []byte) (a array, err error) {
	if len(content) < 12 || string(content[:len(npyMagic)]) != npyMagic {
		return a, errNpyDamaged
	}
	start, length := 10, int(binary.LittleEndian.Uint16(content[8:]))
	if content[6] > 1 {
		start, length = 12, int(binary.LittleEndian.Uint32(content[8:]))
	}
	if length > len(content)-start {
		return a, errNpyDamaged
	}
	header, data := npyHeader().FindStringSubmatch(string(content[start:start+length])), content[start+length:]
	if header == nil {
		return a, errNpyDamaged
	}
	for _, text := range strings.FieldsFunc(header[3], func(r rune) bool { return r < '0' || r > '9' }) {
		n, _ := strconv.Atoi(text) // too large a number comes back as the largest
		a.shape = append(a.shape, n)
	}
	rows, columns := 1, 1
	a.records = header[1][0] == '['
	switch {
	case len(a.shape) > 2 || len(a.shape) == 2 && a.records:
		return a, fmt.Errorf("an array of shape (%s) is not a table: reshape it to rows and columns", header[3])
	case len(a.shape) == 2:
		rows, columns = a.shape[0], a.shape[1]
	case len(a.shape) == 1:
		rows = a.shape[0]
	}
	if err := f.checkSize(rows, columns); err != nil {
		return a, err
	}
	if a.fields, err = fieldsOf(header[1], columns); err != nil {
		return a, err
	}
	rowSize := 0
	for _, field := range a.fields {
		rowSize += field.size
	}
	if rows > 0 && rowSize > len(data)/rows {
		return a, errNpyDamaged
	}
	offset := 0
	for i := range a.fields {
		field := &a.fields[i]
		field.data, field.stride = data[min(offset, len(data)):], rowSize
		if header[2] == "True" && !a.records {
			field.data, field.stride = data[offset*rows:], field.size
		}
		if offset += field.size; len(a.shape) == 0 {
			field.stride = 0
		}
	}
	a.rows, a.fields = rows, slices.DeleteFunc(a.fields, func(f field) bool { return f.kind == 'V' })
	return a, nil
}

// fieldsOf parses an array's descr: one type for all its columns, or a list of names and types.
func fieldsOf(descr string, columns int) ([]field, error) {
	rest := descr[1 : len(descr)-1]
	if descr[0] != '[' {
		f, err := fieldOf("value", rest)
		return slices.Repeat([]field{f}, columns), err
	}
	var fields []field
	for rest != "" && len(fields) <= MaxColumns {
		match := npyField().FindStringSubmatch(rest)
		if match == nil || strings.Contains(match[1], "', ") {
			return nil, errors.New("an array whose fields are arrays or records is not a table")
		}
		f, err := fieldOf(strings.ToValidUTF8(match[1], "?"), match[2])
		if err != nil {
			return nil, err
		}
		fields, rest = append(fields, f), rest[len(match[0]):]
	}
	return fields, nil
}
