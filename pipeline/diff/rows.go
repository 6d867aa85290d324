package diff

import (
	"fmt"
	"hash/maphash"
	"math"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/sidecar"
)

// A Sidecar is how one published table changed.
type Sidecar struct {
	Name    string
	Shape   []string // added and removed rows and columns
	Columns []Column // those with cells that changed
}

// A Column is the largest change in a column, or the first where they have no size.
type Column struct {
	Name          string
	Cells         string // how many changed: "3 of 193"
	Before, After string
	By            string // "+0.02 (+4.1%)", for numbers
	At            string // "row 12 (n = 45)"
}

func size(s *sidecar.Sidecar) string {
	return formula.Count(s.Rows, "row") + " and " + formula.Count(len(s.Columns), "column")
}

// A pair is one column, before and after.
type pair struct{ old, now *table.Column }

func (s *Sidecar) compare(old, now *table.Table) {
	name := func(c *table.Column) string { return c.Name }
	was, is := byName(old.Columns, name), byName(now.Columns, name)
	var pairs []pair
	for _, c := range now.Columns {
		if was[c.Name] == nil {
			s.Shape = append(s.Shape, "column "+c.Name+" added")
		} else {
			pairs = append(pairs, pair{*was[c.Name], c})
		}
	}
	for _, c := range old.Columns {
		if is[c.Name] == nil {
			s.Shape = append(s.Shape, "column "+c.Name+" removed")
		}
	}
	from, keys := align(pairs, old.Len(), now.Len())
	kept, last, moved := 0, -1, false
	for _, row := range from {
		if row >= 0 {
			kept, last, moved = kept+1, row, moved || row < last
		}
	}
	if n := now.Len() - kept; n > 0 {
		s.Shape = append(s.Shape, formula.Count(n, "row")+" added")
	}
	if n := old.Len() - kept; n > 0 {
		s.Shape = append(s.Shape, formula.Count(n, "row")+" removed")
	}
	if moved {
		s.Shape = append(s.Shape, "rows reordered")
	}
	for j, p := range pairs {
		if count, row := p.changes(from); count > 0 {
			a, b := p.old.Value(from[row]), p.now.Value(row)
			s.Columns = append(s.Columns, Column{p.now.Name, fmt.Sprint(count, " of ", kept), spell(a), spell(b), by(a, b), where(from[row], row, pairs[:min(j, max(keys, 1))])})
		}
	}
}

// align returns the old row behind each new one, or -1. A sidecar declares no key, so rows are matched by position,
// by the first few columns, or by all: whichever leaves the fewest cells changed. It also returns how many columns that took.
func align(pairs []pair, oldRows, newRows int) (best []int, keys int) {
	const mostKeys = 4
	old, now, seed, least := make([]uint64, oldRows), make([]uint64, newRows), maphash.MakeSeed(), math.MaxInt
	for k := 0; k <= len(pairs) && least > 0; k++ {
		if k > 0 {
			mix(seed, old, pairs[k-1].old)
			mix(seed, now, pairs[k-1].now)
		}
		if k < len(pairs) && (k > mostKeys || k == 0 && oldRows != newRows) { // once rows come and go, positions mean little
			continue
		}
		from, kept := match(old, now)
		cost := (oldRows + newRows - 2*kept) * len(pairs)
		for _, p := range pairs {
			count, _ := p.changes(from)
			cost += count
		}
		if cost < least {
			best, keys, least = from, k, cost
		}
	}
	if keys == len(pairs) {
		keys = 0
	}
	return best, keys
}

// mix adds a column to each row's hash.
func mix(seed maphash.Seed, hashes []uint64, c *table.Column) {
	for i := range hashes {
		hashes[i] = hashes[i]*31 + maphash.Comparable(seed, plain(c.Value(i)))
	}
}

// match pairs the rows that have the same hash, in order.
func match(old, now []uint64) (from []int, kept int) {
	first, next := map[uint64]int{}, make([]int, len(old)) // chains of rows, counted from 1
	for i := len(old) - 1; i >= 0; i-- {
		next[i], first[old[i]] = first[old[i]], i+1
	}
	from = make([]int, len(now))
	for i, hash := range now {
		if from[i] = first[hash] - 1; from[i] >= 0 {
			first[hash] = next[from[i]]
			kept++
		}
	}
	return from, kept
}

// plain makes cells comparable with ==: all missing ones are alike, and so are 2 and 2.0.
func plain(v table.Value) table.Value {
	switch {
	case v.Missing():
		return table.Value{}
	case v.Type == table.Integer && int64(float64(v.Int)) == v.Int:
		return table.NumberValue(float64(v.Int))
	}
	return v
}

// changes counts the cells that differ, and returns the new row of the largest difference.
func (p pair) changes(from []int) (count, row int) {
	largest := 0.0
	for i, oldRow := range from {
		if oldRow < 0 {
			continue
		}
		if a, b := p.old.Value(oldRow), p.now.Value(i); plain(a) != plain(b) {
			if count++; count == 1 {
				row = i
			}
			if gap := math.Abs(b.Number() - a.Number()); gap > largest {
				largest, row = gap, i
			}
		}
	}
	return count, row
}

func spell(v table.Value) string {
	switch {
	case v.Missing():
		return "missing"
	case v.Type == table.Text:
		return strconv.Quote(v.Text)
	}
	return v.String()
}

func by(a, b table.Value) string {
	gap := b.Number() - a.Number()
	if !a.Type.Numeric() || !b.Type.Numeric() || math.IsNaN(gap) || math.IsInf(gap, 0) {
		return ""
	}
	if a.Number() == 0 {
		return signed(gap)
	}
	return fmt.Sprintf("%s (%s%%)", signed(gap), signed(100*gap/math.Abs(a.Number())))
}

// signed spells a change to three digits, or to the unit.
func signed(x float64) string {
	if size := math.Abs(x); size >= 100 && size < 1e9 {
		return fmt.Sprintf("%+.0f", x)
	}
	return fmt.Sprintf("%+.3g", x)
}

// where names a row by its number, and by those of its keys that stayed the same.
func where(oldRow, row int, keys []pair) string {
	var values []string
	for _, key := range keys {
		if value := key.now.Value(row); plain(value) == plain(key.old.Value(oldRow)) {
			values = append(values, key.now.Name+" = "+spell(value))
		}
	}
	if len(values) == 0 {
		return fmt.Sprint("row ", row+1)
	}
	return fmt.Sprintf("row %d (%s)", row+1, strings.Join(values, ", "))
}
