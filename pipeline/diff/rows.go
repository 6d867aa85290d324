package diff

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/disk"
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

func (f *Figure) compareSidecars(before, after side, oldList, newList []sidecar.Sidecar) {
	name := func(s sidecar.Sidecar) string { return s.Path }
	old, now := byName(oldList, name), byName(newList, name)
	for _, name := range keysOf(old, now) {
		was, is := old[name], now[name]
		change := Sidecar{Name: path.Base(name)}
		switch {
		case was == nil:
			change.Shape = []string{"added, with " + size(is)}
		case is == nil:
			change.Shape = []string{"removed, with " + size(was)}
		default:
			a, b, err := loadBoth(before, after, was, is)
			if err != nil {
				f.problem(name, err)
			} else if a != nil {
				change.compare(a, b)
			}
		}
		if len(change.Shape)+len(change.Columns) > 0 {
			f.Sidecars = append(f.Sidecars, change)
		}
	}
}

// loadBoth returns a sidecar's rows on each side, or none if the files are the same.
func loadBoth(before, after side, was, is *sidecar.Sidecar) (a, b *table.Table, err error) {
	old, oldErr := before.read(was.Path)
	now, err := after.read(is.Path)
	if err = errors.Join(oldErr, err); err != nil || bytes.Equal(old, now) {
		return nil, nil, err
	}
	a, oldErr = tablecsv.Decode(disk.Text(old), was.Columns)
	b, err = tablecsv.Decode(disk.Text(now), is.Columns)
	return a, b, errors.Join(oldErr, err)
}

func size(s *sidecar.Sidecar) string {
	return plural.Count(s.Rows, "row") + " and " + plural.Count(len(s.Columns), "column")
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
			kept++
			moved = moved || row < last
			last = row
		}
	}
	if n := now.Len() - kept; n > 0 {
		s.Shape = append(s.Shape, plural.Count(n, "row")+" added")
	}
	if n := old.Len() - kept; n > 0 {
		s.Shape = append(s.Shape, plural.Count(n, "row")+" removed")
	}
	if moved {
		s.Shape = append(s.Shape, "rows reordered")
	}
	for j, p := range pairs {
		if count, row := p.changes(from); count > 0 {
			a, b := p.old.Value(from[row]), p.now.Value(row)
			naming := pairs[:min(j, max(keys, 1))] // the keys, or else the first column, as far as they stand before this one
			s.Columns = append(s.Columns, Column{
				Name: p.now.Name, Cells: fmt.Sprint(count, " of ", kept),
				Before: spell(a), After: spell(b), By: by(a, b), At: where(from[row], row, naming),
			})
		}
	}
}

// changes counts the cells that differ, and returns the new row of the largest difference.
func (p pair) changes(from []int) (count, row int) {
	largest := 0.0
	for i, oldRow := range from {
		if oldRow < 0 {
			continue
		}
		if a, b := p.old.Value(oldRow), p.now.Value(i); plain(a) != plain(b) {
			count++
			if count == 1 {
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
