package canvas

import (
	"fmt"

	"gonum.org/v1/plot/vg"
)

func (w *pdfWriter) gatherGlyphs(items []item) {
	for _, it := range items {
		switch it := it.(type) {
		case *group:
			w.gatherGlyphs(it.items)
		case *label:
			for _, g := range it.glyphs {
				if w.fonts[g.Font] == nil {
					w.fonts[g.Font] = &subset{font: g.Font, ids: map[rune]uint16{}}
				}
				w.fonts[g.Font].ids[g.Rune] = g.ID
			}
		}
	}
}

// label writes real text, in runs that are as long as they can be.
func (w *pdfWriter) label(l *label) {
	w.setAlpha(l.color.A)
	w.setColor(l.color, "rg")
	if len(l.rules.points) > 0 {
		w.doc.RawWriteStr(operators(l.rules) + "f")
	}
	_, top := w.doc.GetPageSize() // fpdf measures down from it
	for rest := l.glyphs; len(rest) > 0; {
		first := rest[0]
		font, size := w.fonts[first.Font], snap(vg.Length(first.Size))
		run := font.run(rest, size)
		rest = rest[len(run):]

		w.doc.RawWriteStr("q " + l.matrix.times(distortion(first.Glyph)).coefficients() + " " + inPoints(first.at.X, first.at.Y) + " cm")
		w.doc.SetFont(font.family, "", float64(size)/grid)
		if run[0] == first.Rune {
			w.doc.Text(0, top, string(run))
		} else { // a stand-in: say what it means
			w.doc.RawWriteStr(fmt.Sprintf("/Span <</ActualText <%X>>> BDC", pdfString(string(first.Rune))))
			w.doc.Text(0, top, string(run))
			w.doc.RawWriteStr("EMC")
		}
		w.doc.RawWriteStr("Q")
	}
}

// run returns the codes of the leading glyphs that one string can show:
// those that stand where the font's own advances would put them.
func (s *subset) run(glyphs []glyph, size int) []rune {
	first := glyphs[0]
	codes := []rune{s.codes[first.Rune]}
	advanced := 0 // in thousandths of an em
	for i, g := range glyphs[1:] {
		advanced += (s.advance(glyphs[i].ID)*em + subsetEm/2) / subsetEm
		off := snap(vg.Length(g.X-first.X)) - (advanced*size+em/2)/em
		if g.Font != first.Font || g.Size != first.Size || g.Y != first.Y || distortion(g.Glyph) != distortion(first.Glyph) ||
			abs(off) > 1 || codes[0] != first.Rune || s.codes[g.Rune] != g.Rune {
			break
		}
		codes = append(codes, g.Rune)
	}
	return codes
}
