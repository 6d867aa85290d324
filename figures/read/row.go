package read

import (
	"errors"
	"slices"
)

// A row is one line of cells, as text with no blanks around it.
type row struct {
	line   int
	cells  []string
	hash   hash
	quoted bool // the first cell was in quotes
}

// A hash says whether a line starts with #.
type hash uint8

const (
	unhashed hash = iota
	hashed        // #like,this: a comment, a header or data
	comment       // # like this
)

// A part is a run of rows that can be read many times, and alongside other parts.
type part struct {
	most int // it has no more rows than this
	size int // in bytes, if it is text
	each func(visit func(*row) error) error
}

// partOf returns rows in memory as a part.
func partOf(rows []row) part {
	return part{most: len(rows), each: func(visit func(*row) error) error {
		for _, r := range rows {
			if !r.empty() {
				if err := visit(&r); err != nil {
					return err
				}
			}
		}
		return nil
	}}
}

// errEnough stops a visit early.
var errEnough = errors.New("enough")

// head returns the first rows, from the header's line if that is given. Of a run of comments it keeps the last.
func (f *file) head(parts []part) ([]row, error) {
	const mostRows, mostCells, leastRows = 300, 50_000, 8
	first := 0
	if f.Header != nil {
		if first = *f.Header; first == 0 {
			first = f.Start
		}
	}
	var rows []row
	cells := 0
	for _, p := range parts {
		err := p.each(func(r *row) error {
			if r.line < first {
				return nil
			}
			if n := len(rows) - 1; n >= 0 && r.hash == comment && rows[n].hash == comment && rows[n].line != first {
				rows, cells = rows[:n], cells-len(rows[n].cells)
			}
			rows, cells = append(rows, r.clone()), cells+len(r.cells)
			if len(rows) == mostRows || cells > mostCells && len(rows) >= leastRows {
				return errEnough
			}
			return nil
		})
		if errors.Is(err, errEnough) {
			break
		} else if err != nil {
			return rows, err
		}
	}
	return rows, nil
}

func (r row) clone() row {
	r.cells = slices.Clone(r.cells)
	return r
}

func (r *row) empty() bool { return firstFilled(r.cells) < 0 }

func firstFilled(cells []string) int {
	for i, cell := range cells {
		if cell != "" {
			return i
		}
	}
	return -1
}

// filled counts the cells that are not empty.
func (r row) filled() int {
	n := 0
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// hasValue reports whether the row holds a number, a date or a truth value, as headers seldom do.
func (r row) hasValue() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return classify(cell).kind > word })
}

// hasWord reports whether the row holds text that is neither a value nor a gap.
func (r row) hasWord() bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool { return classify(cell).kind == word })
}

// usualWidth returns the commonest number of cells above one, and how many rows have it.
func usualWidth(rows []row) (width, n int) {
	counts := map[int]int{}
	for _, r := range rows {
		if w := len(r.cells); w > 1 {
			if counts[w]++; counts[w] > n || counts[w] == n && w > width {
				width, n = w, counts[w]
			}
		}
	}
	return width, n
}
