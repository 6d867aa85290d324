package typeset

import (
	"math"
	"testing"
)

// The shifts are σ14 to σ17 of The TeXbook's appendix G, for cmsy10.
func TestScriptShifts(t *testing.T) {
	for _, c := range []struct {
		text    string
		glyph   int
		y, size float64
	}{
		{`$x^2$`, 1, 3.63, 7.4},
		{`$x_n$`, 1, -1.5, 7.4},
		{`$x_n^2$`, 1, -2.47, 7.4},
		{`$\overline{x^2}$`, 1, 2.89, 7.4},
		{`$\displaystyle x^2$`, 1, 4.13, 7.4},
		{`$x^{y^z}$`, 2, 3.63 + 3.63*0.74, 6},
		{`$x^{y^{z^w}}$`, 3, 3.63 + 3.63*0.74 + 3.63*0.6, 6},
		{`$\hat X^2$`, 2, 3.63, 7.4},
		{`$\frac{a}{c}$`, 0, 3.94, 7.4},
		{`$\frac{a}{c}$`, 1, -3.45, 7.4},
	} {
		if g := set(t, c.text).Glyphs[c.glyph]; math.Abs(g.Y-c.y) > 1e-3 || math.Abs(g.Size-c.size) > 1e-3 {
			t.Errorf("%s: %q is at %g in %g pt, want %g in %g pt", c.text, g.Rune, g.Y, g.Size, c.y, c.size)
		}
	}
}

func TestMinSizeNeverEnlargesALabel(t *testing.T) {
	for _, g := range mustSet(t, newSetter(t, Options{}), `$x^2$`, Style{Size: 4, MinSize: 5}).Glyphs {
		if g.Size != 4 {
			t.Errorf("%q is %g pt", g.Rune, g.Size)
		}
	}
}

func TestReadableText(t *testing.T) {
	for _, c := range [][2]string{
		{`$2\times10^{-5}$`, "2 × 10⁻⁵"},
		{`$x_i^{n+1}$`, "x_i^(n+1)"},
		{`$\frac{a+b}{2}$`, "(a+b)/2"},
		{`$\frac{1}{2n}$`, "1/(2n)"},
		{`$\sqrt[3]{x}$`, "³√x"},
		{`$45^\circ$`, "45°"},
		{`$\nu,\ \hat y$`, "ν, ŷ"},
	} {
		if got := set(t, c[0]).Text; got != c[1] {
			t.Errorf("%s reads %q, want %q", c[0], got, c[1])
		}
	}
}
