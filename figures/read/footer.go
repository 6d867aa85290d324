package read

import (
	"slices"
	"strings"

	"github.com/refig/refig/figures/plural"
)

// findFooter sets the line on which the data ends. Unless told, it refuses a last row that looks like no data.
func (g *grid) findFooter(head []row) error {
	wanted := 2
	if g.Footer != nil {
		wanted = *g.Footer
	}
	var lines []int
	var last row
	for i := len(g.parts) - 1; i >= 0 && len(lines) < wanted; i-- {
		var more []int
		// An error here is met again, in its proper order, when the cells are read.
		if g.parts[i].each(func(r *row) error {
			if g.role(r) == dataRow {
				if more = append(more, r.line); r.line > last.line {
					last.line, last.cells = r.line, append(last.cells[:0], r.cells...)
				}
			}
			return nil
		}) != nil {
			return nil
		}
		lines = append(more, lines...)
	}
	n := len(lines)
	switch {
	case g.Footer != nil && wanted > n:
		return g.errorf(0, "footer = %d, but the file has only %s", wanted, plural.Count(n, "row"))
	case g.Footer != nil && wanted > 0:
		g.end = lines[n-wanted]
	case g.Footer == nil && n > 1 && isFooter(last, head, last.line > lines[n-2]+1):
		return g.errorf(last.line, "the last row, %s, looks like a total or a note", show(last.cells[firstFilled(last.cells)])).
			Hintf("set footer = 1 to leave it out (or more, for more rows), or footer = 0 to keep it")
	}
	return nil
}

func isFooter(last row, head []row, apart bool) bool {
	at := firstFilled(last.cells)
	label := last.cells[at]
	if slices.ContainsFunc(head, func(r row) bool { return r.line < last.line && at < len(r.cells) && r.cells[at] == label }) {
		return false
	}
	switch strings.ToLower(strings.TrimRight(label, ": ")) {
	case "total", "totals", "grand total", "sum", "mean", "average", "summe", "gesamt", "totale", "totaal", "合計", "合计", "итого":
		return true
	}
	width, _ := usualWidth(head)
	return at == 0 && width > 1 && last.filled() == 1 && classify(label).kind == word && (apart || strings.Contains(label, ": "))
}
