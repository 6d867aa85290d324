package read

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	pq "github.com/parquet-go/parquet-go/format"

	"github.com/refig/refig/figures/table"
)

// A leaf is a column that has no columns within it.
type leaf struct {
	*parquet.Column
	logical pq.LogicalTypeValue // what its bytes mean, or nil
}

func leavesOf(source *parquet.File) (leaves []leaf) {
	elements := source.Metadata().Schema // in the order of this walk
	var walk func(*parquet.Column)
	walk = func(c *parquet.Column) {
		l := leaf{c, elements[0].LogicalType.Value}
		if elements = elements[1:]; c.Leaf() && c != source.Root() {
			if older := c.Type().LogicalType(); l.logical == nil && older != nil {
				l.logical = older.Value
			}
			leaves = append(leaves, l)
		}
		for _, child := range c.Columns() {
			walk(child)
		}
	}
	walk(source.Root())
	return leaves
}

// narrowIDs turns unsigned 64-bit numbers, which are read as text, into integers if all fit.
func narrowIDs(c *table.Column, l leaf) *table.Column {
	if _, isInt := l.logical.(*pq.IntType); !isInt || c.Type != table.Text {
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
func parquetType(l leaf) (table.Type, func(parquet.Value) table.Value) {
	t := l.Type()
	const day = 24 * time.Hour
	integer := func(v parquet.Value) int64 {
		if v.Kind() == parquet.Int32 {
			return int64(v.Int32())
		}
		return v.Int64()
	}
	moment := func(n int64) table.Value { return table.Value{Type: table.Time, Int: n} }
	switch logical := l.logical.(type) {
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
		return table.Text, func(v parquet.Value) table.Value {
			return table.TextValue(clean(strings.ToValidUTF8(string(v.ByteArray()), "\ufffd")))
		}
	}
	return "", nil
}
