package typeset

import "testing"

func TestEverySymbolAndLetterHasAGlyph(t *testing.T) {
	var texts []string
	for name := range symbols().byName {
		texts = append(texts, `$\`+name+`$`, `$x_{\bm\`+name+`}$`)
	}
	for name := range textSymbols() {
		texts = append(texts, `\`+name)
	}
	for name := range namedRunes(accentNames) {
		texts = append(texts, `$\`+name+` x$`)
	}
	for _, name := range []string{"mathcal", "mathbb", "mathfrak", "mathtt", "mathsf"} {
		letters := `\` + name + `{ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz019}`
		texts = append(texts, `$`+letters+`\bm{`+letters+`}$`)
	}
	for _, sans := range []bool{false, true} {
		s := newSetter(t, Options{Sans: sans})
		for _, text := range append(texts, superscripts+subscripts, "Привет, Ελληνικά, Việt") {
			checkBlock(t, text, mustSet(t, s, text, ten), ten)
		}
	}
}

func TestAlphabets(t *testing.T) {
	for _, c := range []struct {
		text, font string
		r          rune
	}{
		{`$x$`, "LiberationSerif-Italic", 'x'},
		{`$\Gamma$`, "LiberationSerif", 'Γ'},
		{`$\upmu$`, "LiberationSerif", 'μ'},
		{`$\mathbf x$`, "LiberationSerif-Bold", 'x'},
		{`$\bm\theta$`, "LiberationSerif-BoldItalic", 'θ'},
		{`$\bm\Sigma$`, "LiberationSerif-Bold", 'Σ'},
		{`$\mathcal O$`, "DejaVuMathTeXGyre", '𝒪'},
		{`$\mathcal L$`, "DejaVuMathTeXGyre", 'ℒ'},
		{`$\nu$`, "DejaVuMathTeXGyre", '𝜈'},
		{`$\mathbb E$`, "DejaVuSans", '𝔼'},
		{`\textbf{$x$}`, "LiberationSerif-Italic", 'x'},
		{`\textbf{$\text{x}$}`, "LiberationSerif-Bold", 'x'},
	} {
		if g := set(t, c.text).Glyphs[0]; g.Font.Name != c.font || g.Rune != c.r {
			t.Errorf("%s is %q of %s, want %q of %s", c.text, g.Rune, g.Font.Name, c.r, c.font)
		}
	}
}
