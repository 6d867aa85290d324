package canvas

import (
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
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

// Runs of text rely on the widths that fpdf lists, which it packs into ranges.
func TestPDFWidthsAreTheFonts(t *testing.T) {
	t.Parallel()
	random, ranges := rand.New(rand.NewPCG(13, 14)), regexp.MustCompile(`(\d+) (?:\[([\d ]+)\]|(\d+) (\d+))`)
	for range 40 {
		text, share := "x", random.Float64()
		for _, r := range "()*+,./0123456789:;<=>?ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyzАБВГДЕЖЗИЙКЛМНОП" {
			if random.Float64() < share {
				text += string(r)
			}
		}
		p, block := New(100, 20), set(text)
		p.Text(block, pt(0, 5), 0)
		_, list, _ := strings.Cut(string(must(p.Encode("pdf", Meta{}))), "/W [")
		list, _, _ = strings.Cut(list, "/")
		widths := map[int]string{}
		for _, match := range ranges.FindAllStringSubmatch(list, -1) {
			first, each := must(strconv.Atoi(match[1])), strings.Fields(match[2])
			if match[3] != "" {
				each = slices.Repeat(match[4:], must(strconv.Atoi(match[3]))-first+1)
			}
			for i, width := range each {
				widths[first+i] = width
			}
		}
		for _, g := range block.Glyphs {
			if want := strconv.Itoa(int(math.Round(g.Font.Advance(g.ID)))); widths[int(g.Rune)] != want {
				t.Fatalf("in %q, %c has width %q, want %s", text, g.Rune, widths[int(g.Rune)], want)
			}
		}
	}
}
