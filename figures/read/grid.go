package read

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/figures/table"
)

// A grid is rows of cells among which a table lies: delimited text, a sheet, or JSON arrays.
type grid struct {
	*file
	parts     []part
	delimiter byte // 0 if the cells were never delimited, and so rows may end early

	header     row // line 0 if there is none
	names      []string
	unnamed    []bool
	named      bool // the names are the option's, not the file's
	repeatable bool // a row that equals the header is not data
	hashIsData bool // every row starts with #
	least      int  // cells in a whole row
	start, end int  // the data is on lines from start to just before end
}

// grid finds the table in the parts, and reads it.
func (f *file) grid(parts []part, delimiter byte) (*table.Table, error) {
	g := &grid{file: f, parts: parts, delimiter: delimiter, end: math.MaxInt}
	head, err := f.head(parts)
	if err != nil {
		return nil, err
	}
	if err := g.findHeader(head); err != nil {
		return nil, err
	}
	if err := g.findFooter(head); err != nil {
		return nil, err
	}
	f.pointInDoubt = delimiter != 0 && doubtsPoint(head, delimiter)
	picks, err := f.pick(g.names, g.header.line, g.named)
	if err != nil {
		return nil, err
	}
	drafts, skipped, err := g.draft(picks, head)
	if err != nil {
		return nil, err
	}
	picks = slices.DeleteFunc(picks, func(p pick) bool { return len(picks) > 1 && g.unnamed[p.index] && drafts[p.index].Blank() })
	t, err := f.build(picks, func(p pick) (*table.Column, error) {
		c := drafts[p.index]
		if c.Type == table.Text {
			return f.typed(p, c.Texts, g.lineOf)
		}
		return f.finish(c), nil
	})
	if err != nil {
		return nil, err
	}
	for role, thing := range skippedAs {
		if thing != "" {
			f.noteSkipped(skipped[role], thing)
		}
	}
	return t, nil
}

// A role is what a row is to the table.
type role int

const (
	dataRow role = iota
	headerRow
	titleRow
	commentRow
	headerAgain
	footerRow
	roles
)

// skippedAs names the roles that a note counts.
var skippedAs = [roles]string{
	titleRow: "title line", commentRow: "comment line", headerAgain: "repeated header", footerRow: "footer line",
}

// role says what r is, without checking it.
func (g *grid) role(r *row) role {
	switch {
	case r.line == g.header.line:
		return headerRow
	case r.hash == comment || r.hash == hashed && (g.Comments != nil || r.line < g.start || len(r.cells) < g.least):
		return commentRow
	case r.line < g.start:
		return titleRow
	case r.line >= g.end:
		return footerRow
	case g.repeatable && len(r.cells) == len(g.header.cells) && r.cells[1] == g.header.cells[1] && g.repeatsHeader(r):
		return headerAgain // the second cell alone rules out nearly every row
	}
	return dataRow
}

// repeatsHeader allows for a byte-order mark, which files that were joined end to end keep before each header.
func (g *grid) repeatsHeader(r *row) bool {
	return strings.TrimPrefix(r.cells[0], byteOrderMark) == g.header.cells[0] && slices.Equal(r.cells[1:], g.header.cells[1:])
}

// check reports a data row that does not fit the table.
func (g *grid) check(r *row) error {
	switch width := len(g.names); {
	case r.hash == hashed && !g.hashIsData:
		return g.errorf(r.line, "the row that starts with %s could be data or a comment", show(r.cells[0])).
			Hintf("set comments = true to skip such rows, or comments = false to read them")
	case len(r.cells) > width && firstFilled(r.cells[width:]) >= 0:
		return g.errorf(r.line, "the row has %s, but the table has %s: %s is left over",
			plural.Count(len(r.cells), "cell"), plural.Count(width, "column"), show(r.cells[width+firstFilled(r.cells[width:])])).
			Hintf("put quotes around a cell that holds the delimiter, or set delimiter or header if they were misjudged")
	case len(r.cells) < g.least && g.delimiter != 0 && !g.Ragged:
		return g.errorf(r.line, "the row has %s, but the table has %s: it ends at %s, before column %q",
			plural.Count(len(r.cells), "cell"), plural.Count(g.least, "column"), show(r.cells[len(r.cells)-1]), g.names[len(r.cells)]).
			Hintf("mend the row; or set ragged = true if the rest is missing, or footer to the number of last rows that are not data")
	}
	return nil
}

// lineOf returns the line of data row i. It reads the file again, so it is for errors only.
func (g *grid) lineOf(i int) (line int) {
	for _, p := range g.parts {
		err := p.each(func(r *row) error {
			if g.role(r) == dataRow {
				if i, line = i-1, r.line; i < 0 {
					return errEnough
				}
			}
			return nil
		})
		if errors.Is(err, errEnough) {
			break
		}
	}
	return line
}
