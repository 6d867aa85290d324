package read

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/plural"
)

// findHeader sets the columns' names and the line on which the data starts, from the first rows.
func (g *grid) findHeader(head []row) error {
	if len(head) == 0 {
		return g.errorf(0, "the file is empty, or ends before its header")
	}
	plain := slices.DeleteFunc(slices.Clone(head), func(r row) bool { return r.hash != unhashed })
	if g.Header != nil && *g.Header > 0 {
		if head[0].line != *g.Header {
			return g.errorf(*g.Header, "the header's line is empty").Hintf("the next row is at header = %d", head[0].line)
		}
		g.useHeader(g.unhash(head[0]), head)
		return nil
	}
	if len(plain) == 0 {
		if plain = slices.DeleteFunc(slices.Clone(head), func(r row) bool { return r.hash == comment }); len(plain) == 0 {
			return g.errorf(0, "the file holds nothing but comments")
		}
	}
	if g.Header != nil {
		return g.useNoHeader(plain)
	}
	first := plain[g.skipTitles(plain)]
	// NumPy and gnuplot write the header as a comment.
	if i := slices.IndexFunc(head, func(r row) bool { return r.line == first.line }); i > 0 && head[i-1].hash != unhashed {
		above := g.unhash(head[i-1])
		if len(above.cells) == len(first.cells) && !above.hasValue() && (first.hasValue() || above.cells[0] == "#") &&
			(g.Columns == nil || first.hasWord() || g.namesAnyColumn(above)) {
			g.useHeader(above, head)
			return nil
		}
	}
	aboveIndex := first.cells[0] == "" && first.filled() == len(first.cells)-1 // pandas gives its index no name
	switch {
	case first.hasWord(), !first.hasValue(), aboveIndex && g.Columns == nil, g.namesAnyColumn(first):
		g.useHeader(first, head)
		return nil
	case g.Columns != nil && first.line == plain[0].line:
		return g.useNoHeader(plain)
	}
	return g.errorf(first.line, "the first row holds no names: %s", show(strings.Join(first.cells, ", "))).
		Hintf("name the %s with columns = [...] and header = 0, or set header = %d if these are names",
			plural.Count(len(first.cells), "column"), first.line)
}

// skipTitles returns the index of the table's first row: titles have fewer cells than the table.
func (g *grid) skipTitles(rows []row) int {
	width, _ := usualWidth(rows)
	full := 0
	for _, r := range rows {
		if len(r.cells) == width || g.delimiter == 0 {
			full = max(full, r.filled())
		}
	}
	first := slices.IndexFunc(rows, func(r row) bool {
		return r.filled() >= full || r.cells[0] == "" && r.filled() == full-1 // an index column has no name
	})
	best, bestFilled := first, 0
	if rows[first].hasValue() {
		// The header may name fewer columns than the data fills.
		for i, r := range rows[:first] {
			if n := r.filled(); n >= bestFilled && 2*n >= full && !r.hasValue() {
				best, bestFilled = i, n
			}
		}
	}
	return best
}

// unhash returns a header without the # that makes it a comment. A column may still be called #.
func (g *grid) unhash(r row) row {
	if r.hash == unhashed || r.cells[0] == "#" && g.delimiter != ' ' {
		return r
	}
	r = r.clone()
	if r.cells[0] = strings.TrimLeft(r.cells[0], "# "); r.cells[0] == "" && g.delimiter == ' ' && len(r.cells) > 1 {
		r.cells = r.cells[1:]
	}
	return r
}

func (g *grid) namesAnyColumn(r row) bool {
	return slices.ContainsFunc(r.cells, func(cell string) bool {
		return slices.ContainsFunc(g.Columns, func(name string) bool { return strings.EqualFold(name, cell) })
	})
}

func (g *grid) useHeader(header row, head []row) {
	g.header, g.start = header, max(g.Start, header.line+1)
	g.repeatable = len(header.cells) > 1 && !header.hasValue()
	below := slices.DeleteFunc(slices.Clone(head), func(r row) bool { return r.line < g.start || r.hash == comment })
	if g.Start == 0 && len(below) > 1 && isUnits(below[0], below[1]) {
		g.start, below = below[1].line, below[1:]
	}
	g.hashIsData = !slices.ContainsFunc(below, func(r row) bool { return r.hash == unhashed })

	cells := header.cells
	if g.namesRows(below) {
		cells = append([]string{""}, cells...)
	}
	width := len(cells)
	if g.delimiter == 0 {
		for _, r := range below {
			width = max(width, len(r.cells))
		}
	}
	g.names, g.unnamed = make([]string, width), make([]bool, width)
	for i, cell := range cells {
		if g.names[i] = strings.Clone(clean(cell)); g.names[i] != "" {
			g.least = i + 1
		}
	}
	for i, name := range g.names {
		if g.unnamed[i] = name == ""; g.unnamed[i] {
			if g.names[i] = numbered(i); i == 0 && !slices.Contains(g.names, "index") {
				g.names[i] = "index"
			}
		}
	}
}

// namesRows reports whether each row starts with a name that has no place in the header, as R writes them.
// With commas or spaces that could also be a cell cut in two, so R's quotes are needed too.
func (g *grid) namesRows(rows []row) bool {
	width := len(g.header.cells) + 1
	sure := g.delimiter == '\t' || g.delimiter == ';'
	return g.delimiter != 0 &&
		!slices.ContainsFunc(rows, func(r row) bool { return len(r.cells) != width || !sure && (!r.quoted || !g.header.quoted) }) &&
		slices.ContainsFunc(rows, func(r row) bool { return r.cells[width-1] != "" })
}

// isUnits reports whether r holds only units, as (mg), [s] or -, each above a value.
func isUnits(r, below row) bool {
	for i, cell := range r.cells {
		if cell == "" {
			continue
		}
		n := len(cell) - 1
		ends := cell[:1] + cell[n:]
		unit := cell == "-" || (ends == "()" || ends == "[]") && classify(cell[1:n]).kind <= word
		if !unit || i >= len(below.cells) || classify(below.cells[i]).kind == word {
			return false
		}
	}
	return below.hasValue()
}

func (g *grid) useNoHeader(rows []row) error {
	width := len(rows[0].cells)
	endsFilled := func(r row) bool { return r.cells[len(r.cells)-1] != "" }
	if g.delimiter == 0 {
		for _, r := range rows {
			width = max(width, len(r.cells))
		}
	} else if width > 1 && !slices.ContainsFunc(rows, endsFilled) && len(g.Columns) != width {
		width-- // each row ends in a delimiter
	}
	var err error
	g.names, err = g.giveNames(width, rows[0].line)
	g.start, g.least, g.unnamed, g.named = g.Start, width, make([]bool, width), true
	return err
}

// giveNames returns the names for a file that has none.
func (f *file) giveNames(n, line int) ([]string, error) {
	if f.Columns == nil {
		names := make([]string, n)
		for i := range names {
			names[i] = numbered(i)
		}
		return names, nil
	}
	if len(f.Columns) != n {
		return nil, f.errorf(line, "the file has %s and no header, but columns gives %s",
			plural.Count(n, "column"), plural.Count(len(f.Columns), "name")).
			Hintf("name each column, in order")
	}
	return f.Columns, nil
}

func numbered(i int) string { return "column" + strconv.Itoa(i+1) }
