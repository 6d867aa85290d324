package tablecsv

import (
	"fmt"
	"math"

	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/table"
)

// A Difference is a cell in which two tables disagree. Its row is counted from 1, below the header.
type Difference struct {
	Row         int
	Column      string
	Found, Want table.Value
}

func (d Difference) String() string {
	show := func(v table.Value) string {
		switch {
		case v.Missing():
			return "nothing"
		case v.Type == table.Text:
			return fmt.Sprintf("%q", v.Text)
		}
		return v.String()
	}
	return fmt.Sprintf("row %d, column %s: published %s, recomputed %s", d.Row, d.Column, show(d.Found), show(d.Want))
}

// A Slack is how far a column's numbers may be off and still count as equivalent. The zero Slack allows nothing,
// and none lets another value stand for zero, infinity or a missing one.
type Slack struct {
	Digits   int     // one unit in this significant digit
	Relative float64 // or this share of the value
}

func (s Slack) allows(found, want float64) bool {
	off, size := math.Abs(found-want), min(math.Abs(found), math.Abs(want))
	if size == 0 || math.IsNaN(off) || math.IsInf(off, 0) {
		return false
	}
	unit := 0.0
	if s.Digits > 0 {
		unit = portable.Pow10(int(math.Floor(portable.Log10(size))) + 1 - s.Digits)
	}
	return off <= max(unit*1.01, s.Relative*size) // decimals are not exact in binary
}

// Compare returns the first cell that is beyond its column's slack and the first that differs within it, with how many
// there are of each. The tables have the same columns; only the rows that both have are compared.
func Compare(found, want *table.Table, slack []Slack) (beyond, within Tally) {
	for row := range min(found.Len(), want.Len()) {
		for j, c := range want.Columns {
			d := Difference{row + 1, c.Name, found.Columns[j].Value(row), c.Value(row)}
			switch {
			case d.Found == d.Want || d.Found.Missing() && d.Want.Missing():
			case c.Type == table.Number && slack[j].allows(d.Found.Float, d.Want.Float):
				within.add(d)
				within.Largest = max(within.Largest, math.Abs(d.Found.Float-d.Want.Float)/math.Abs(d.Want.Float))
			default:
				beyond.add(d)
			}
		}
	}
	return beyond, within
}

// A Tally counts differences, and keeps the first.
type Tally struct {
	First   Difference
	Count   int
	Largest float64 // of those within their slack, as a share of the value
}

func (t *Tally) add(d Difference) {
	if t.Count++; t.Count == 1 {
		t.First = d
	}
}

func (t Tally) String() string {
	if t.Count == 1 {
		return t.First.String()
	}
	return fmt.Sprintf("%s (the first of %d cells)", t.First, t.Count)
}
