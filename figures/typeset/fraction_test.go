package typeset

import (
	"math"
	"testing"
)

func TestRadicalCoversItsBody(t *testing.T) {
	for _, text := range []string{`$\sqrt x$`, `$\sqrt{f^2}$`, `$\sqrt{\dfrac{a}{g}}$`} {
		b := set(t, text)
		sign, bar := inkOf(b.Glyphs[0]), b.Rules[len(b.Rules)-1]
		if math.Abs(sign.top-bar.Y-bar.Height) > 0.01 || bar.X >= sign.right {
			t.Errorf("%s: the bar %v does not meet the sign %v", text, bar, sign)
		}
		for _, g := range b.Glyphs[1:] {
			if ink := inkOf(g); ink.top >= bar.Y || ink.bottom < sign.bottom || ink.right > bar.X+bar.Width {
				t.Errorf("%s: %q is not covered", text, g.Rune)
			}
		}
	}
}

func TestFractionClearsItsBar(t *testing.T) {
	b := set(t, `$\frac{g_j}{A^2}$`)
	bar := b.Rules[0]
	if inkOf(b.Glyphs[1]).bottom < bar.Y+2*bar.Height || inkOf(b.Glyphs[3]).top > bar.Y-bar.Height {
		t.Error("a script is nearer to the bar than the bar is thick")
	}
}
