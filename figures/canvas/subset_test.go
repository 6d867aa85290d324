package canvas

import (
	"math"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
)

func TestSubsetReadsBackWithTheSameGlyphs(t *testing.T) {
	for _, g := range set(`Åg é $\mathbb{E}\sum\beta$`).Glyphs {
		s := subset{font: g.Font}
		original, small := must(sfnt.Parse(g.Font.Data)), must(sfnt.Parse(s.trueType("Name", map[rune]uint16{'x': g.ID})))
		const size = subsetEm * 4
		want, wantAdvance, _ := original.GlyphBounds(nil, sfnt.GlyphIndex(g.ID), size, font.HintingNone)
		got, advance, err := small.GlyphBounds(nil, must(small.GlyphIndex(nil, 'x')), size, font.HintingNone)
		if err != nil {
			t.Fatal(err)
		}
		for _, off := range []float64{float64(got.Min.X - want.Min.X), float64(got.Min.Y - want.Min.Y), float64(got.Max.X - want.Max.X), float64(got.Max.Y - want.Max.Y), float64(advance - wantAdvance)} {
			if math.Abs(off) > 4 { // one of the subset's units
				t.Errorf("%c: bounds %v and advance %v, want %v and %v", g.Rune, got, advance, want, wantAdvance)
			}
		}
	}
}
