package typeset

import (
	"math"
	"testing"
)

// Times-Roman's A is 722 wide, and its digits 500.
func TestKerning(t *testing.T) {
	for _, text := range []string{"AV", `$\mathrm{AV}$`} {
		if g := set(t, text).Glyphs; g[1].X-g[0].X > 6.5 {
			t.Errorf("%s is not kerned: %g", text, g[1].X-g[0].X)
		}
	}
	if width := set(t, "111").Width; width != 15 {
		t.Errorf("three digits are %g wide", width)
	}
}

func TestPlainHasNoMaths(t *testing.T) {
	const text = `$x^2$ \gama \\ 5%`
	b, err := newSetter(t, Options{}).Plain(text, ten)
	if err != nil || b.Text != text || len(b.Glyphs) != len(text) {
		t.Errorf("got %+v, %v", b, err)
	}
}

func TestLines(t *testing.T) {
	s := newSetter(t, Options{})
	for align, want := range map[Align]float64{Left: 0, Center: 5, Right: 10} {
		b := mustSet(t, s, "123\n4", Style{Size: 10, Align: align})
		if g := b.Glyphs[3]; g.X != want || g.Y != -12 {
			t.Errorf("alignment %d: the second line is at %g, %g", align, g.X, g.Y)
		}
	}
	tall := set(t, "$\\dfrac12$\n$\\dfrac34$").Glyphs
	if inkOf(tall[2]).top >= inkOf(tall[1]).bottom {
		t.Error("tall lines overlap")
	}
}

func TestLooseAccentSitsOnItsLetter(t *testing.T) {
	g := set(t, "aX\u0304b").Glyphs
	letter, bar := inkOf(g[1]), inkOf(g[2])
	if bar.bottom <= letter.top || math.Abs(bar.left+bar.right-letter.left-letter.right) > 0.01 {
		t.Errorf("the bar is at %v and its letter at %v", bar, letter)
	}
	if g[3].X != set(t, "aXb").Glyphs[2].X {
		t.Error("the accent took up room")
	}
}
