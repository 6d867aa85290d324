package typeset

import (
	"math"
	"testing"
)

// The heights are those of cmex10's parentheses.
func TestDelimitersGrowInTeXsSteps(t *testing.T) {
	for text, want := range map[string]float64{
		`$\left(x\right)$`: 9.6, `$\left(x^2\right)$`: 12, `$\left(\dfrac{1}{2}\right)$`: 24,
		`$\big($`: 12, `$\Big($`: 18, `$\bigg($`: 24, `$\Bigg($`: 30,
	} {
		ink := inkOf(set(t, text).Glyphs[0])
		if math.Abs(ink.top-ink.bottom-want) > 0.01 || math.Abs(ink.top+ink.bottom-5) > 0.01 {
			t.Errorf("%s reaches from %g to %g, want %g about the axis", text, ink.bottom, ink.top, want)
		}
	}
}
