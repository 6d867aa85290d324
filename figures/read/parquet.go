package read

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	pq "github.com/parquet-go/parquet-go/format"

	"github.com/refig/refig/figures/table"
)

// parquet reads the columns of a Parquet file that hold one value a row. Nested names are joined with dots.
func (f *file) parquet(content []byte) (t *table.Table, err error) {
	if err := f.refuseOthers("Parquet"); err != nil {
		return nil, err
	}
	defer f.survive(&err)
	if n := len(content); n < 12 || string(content[n-4:]) != "PAR1" || int(binary.LittleEndian.Uint32(content[n-8:])) > n {
		return nil, f.damagedParquet("it has no footer")
	}
	source, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, f.damagedParquet(err)
	}
	leaves := leavesOf(source.Root())
	names := make([]string, len(leaves))
	for i, leaf := range leaves {
		names[i] = clean(strings.ToValidUTF8(strings.Join(leaf.Path(), "."), "?"))
		names[i] = strings.TrimSuffix(strings.TrimSuffix(names[i], ".list.element"), ".list.item")
	}
	picks, err := f.pick(names, 0, false)
	if err != nil {
		return nil, err
	}
	rows := int(source.NumRows())
	if err := f.checkSize(rows, len(picks)); err != nil {
		return nil, err
	}
	var size uint64
	for _, group := range source.Metadata().RowGroups {
		for _, p := range picks {
			if size += min(uint64(group.Columns[p.index].MetaData.TotalUncompressedSize), MaxBytes+1); size > MaxBytes {
				return nil, f.wrap(errTooLarge)
			}
		}
	}
	return f.build(picks, func(p pick) (c *table.Column, err error) {
		defer f.survive(&err)
		leaf := leaves[p.index]
		t, value := parquetType(leaf.Type())
		if leaf.MaxRepetitionLevel() > 0 || value == nil {
			if p.spare {
				return nil, nil
			}
			return nil, f.errorf(0, "column %q holds lists or bytes, which a table cannot", p.name).Hintf("choose the others with columns = [...]")
		}
		if c, err = parquetColumn(leaf, t, value, rows); err != nil {
			return nil, f.damagedParquet(err)
		}
		return f.retyped(p, c)
	})
}

func (f *file) damagedParquet(cause any) error {
	return f.errorf(0, "the Parquet file is damaged or cut short: %v", cause)
}

// survive turns the library's panics on a damaged file into errors.
func (f *file) survive(err *error) {
	if cause := recover(); cause != nil {
		*err = f.damagedParquet(cause)
	}
}

func leavesOf(c *parquet.Column) (leaves []*parquet.Column) {
	for _, child := range c.Columns() {
		if child.Leaf() {
			leaves = append(leaves, child)
		} else {
			leaves = append(leaves, leavesOf(child)...)
		}
	}
	return leaves
}

func parquetColumn(leaf *parquet.Column, t table.Type, value func(parquet.Value) table.Value, rows int) (*table.Column, error) {
	const believed = 1 << 22 // rows, before any has been seen
	c := sized("", t, min(rows, believed))
	c.Floats, c.Ints, c.Texts = c.Floats[:0], c.Ints[:0], c.Texts[:0]
	pages := leaf.Pages()
	defer pages.Close()
	buffer := make([]parquet.Value, 1024)
	for c.Len() <= rows {
		page, err := pages.ReadPage()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		for values, n := page.Values(), 1; err == nil && n > 0 && c.Len() <= rows; {
			n, err = values.ReadValues(buffer)
			for _, v := range buffer[:n] {
				if v.IsNull() {
					c.Append(table.Value{})
				} else {
					c.Append(value(v))
				}
			}
		}
		if parquet.Release(page); err != nil && !errors.Is(err, io.EOF) {
			return nil, err
		}
	}
	if c.Len() != rows {
		return nil, fmt.Errorf("a column does not have the %s that the file states", count(rows, "row"))
	}
	return narrowIDs(c, leaf.Type()), nil
}

func logicalType(t parquet.Type) pq.LogicalTypeValue {
	if logical := t.LogicalType(); logical != nil {
		return logical.Value
	}
	return nil
}

// narrowIDs turns unsigned 64-bit numbers, which are read as text, into integers if all fit.
func narrowIDs(c *table.Column, t parquet.Type) *table.Column {
	if _, isInt := logicalType(t).(*pq.IntType); !isInt || c.Type != table.Text {
		return c
	}
	narrow := table.Integers("", make([]int64, c.Len()))
	for i, text := range c.Texts {
		n, ok := plainInteger(text)
		if text == "" {
			n = table.MissingInt
		} else if !ok {
			return c
		}
		narrow.Ints[i] = n
	}
	return narrow
}

// parquetType returns a column's type and a function that converts its values, or nil if there is none.
func parquetType(t parquet.Type) (table.Type, func(parquet.Value) table.Value) {
	const day = 24 * time.Hour
	integer := func(v parquet.Value) int64 {
		if t.Kind() == parquet.Int32 {
			return int64(v.Int32())
		}
		return v.Int64()
	}
	moment := func(n int64) table.Value { return table.Value{Type: table.Time, Int: n} }
	switch logical := logicalType(t).(type) {
	case *pq.DateType:
		return table.Time, func(v parquet.Value) table.Value { return moment(microseconds(integer(v), day)) }
	case *pq.TimestampType:
		tick := logical.Unit.Value.Duration()
		return table.Time, func(v parquet.Value) table.Value { return moment(microseconds(v.Int64(), tick)) }
	case *pq.TimeType:
		tick := logical.Unit.Value.Duration()
		return table.Text, func(v parquet.Value) table.Value {
			return table.TextValue(time.UnixMicro(microseconds(integer(v), tick)).UTC().Format("15:04:05.999999"))
		}
	case *pq.Float16Type:
		return table.Number, func(v parquet.Value) table.Value {
			return table.NumberValue(float16(binary.LittleEndian.Uint16(v.ByteArray())))
		}
	case *pq.UUIDType:
		return table.Text, func(v parquet.Value) table.Value {
			b := v.ByteArray()
			return table.TextValue(fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:]))
		}
	case *pq.DecimalType:
		return table.Number, func(v parquet.Value) table.Value {
			n := new(big.Int)
			if t.Kind() == parquet.Int32 || t.Kind() == parquet.Int64 {
				n.SetInt64(integer(v))
			} else if b := v.ByteArray(); n.SetBytes(b).BitLen() == 8*len(b) && len(b) > 0 { // two's complement
				n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
			}
			x, _ := strconv.ParseFloat(fmt.Sprintf("%de%d", n, -logical.Scale), 64)
			return table.NumberValue(x)
		}
	case *pq.IntType:
		if !logical.IsSigned && t.Kind() == parquet.Int64 {
			return table.Text, func(v parquet.Value) table.Value { return table.TextValue(strconv.FormatUint(v.Uint64(), 10)) }
		} else if !logical.IsSigned {
			return table.Integer, func(v parquet.Value) table.Value { return table.IntegerValue(integer(v) & math.MaxUint32) }
		}
	}
	switch t.Kind() {
	case parquet.Boolean:
		return table.Bool, func(v parquet.Value) table.Value { return table.BoolValue(v.Boolean()) }
	case parquet.Int32, parquet.Int64:
		return table.Integer, func(v parquet.Value) table.Value { return table.IntegerValue(integer(v)) }
	case parquet.Float:
		return table.Number, func(v parquet.Value) table.Value { return table.NumberValue(float64(v.Float())) }
	case parquet.Double:
		return table.Number, func(v parquet.Value) table.Value { return table.NumberValue(v.Double()) }
	case parquet.Int96: // Spark's times: nanoseconds, and the Julian day
		const julianEpoch = 2_440_588
		return table.Time, func(v parquet.Value) table.Value {
			return moment(microseconds(int64(v.Int96()[2])-julianEpoch, day) + v.Int96().Int64()/1000)
		}
	case parquet.ByteArray:
		const mostKnown = 1 << 16
		known := map[string]string{}
		return table.Text, func(v parquet.Value) table.Value {
			text, ok := known[string(v.ByteArray())]
			if !ok {
				raw := string(v.ByteArray())
				if text = clean(strings.ToValidUTF8(raw, "\ufffd")); len(known) < mostKnown {
					known[raw] = text
				}
			}
			return table.TextValue(text)
		}
	}
	return "", nil
}
