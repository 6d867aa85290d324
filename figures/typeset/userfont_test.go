package typeset

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
)

func TestUserFont(t *testing.T) {
	s := newSetter(t, Options{Font: FontFiles{Regular: goregular.TTF}})
	g := mustSet(t, s, `a$x\in\mathbf{b}$`, ten).Glyphs
	if !strings.HasPrefix(g[0].Font.Name, "GoRegular-") || g[1].Font != g[0].Font || g[0].Slant != 0 || g[1].Slant == 0 {
		t.Errorf("text is in %s slanted %g, and maths in %s slanted %g", g[0].Font.Name, g[0].Slant, g[1].Font.Name, g[1].Slant)
	}
	if g[2].Font.Name != "DejaVuMathTeXGyre" || g[3].Font.Name != "LiberationSerif-Bold" {
		t.Errorf("fell back on %s and %s", g[2].Font.Name, g[3].Font.Name)
	}
	s = newSetter(t, Options{Font: FontFiles{Regular: goregular.TTF, Bold: gobold.TTF}})
	if g := mustSet(t, s, `$\bm x$`, ten).Glyphs[0]; !bytes.Equal(g.Font.Data, gobold.TTF) || g.Slant == 0 {
		t.Errorf("bold italic is %s slanted %g", g.Font.Name, g.Slant)
	}
	for _, text := range labels(t) {
		checkBlock(t, text, mustSet(t, s, text, ten), ten)
	}
}

func TestBadFonts(t *testing.T) {
	for want, files := range map[string]FontFiles{
		"regular font has PostScript (CFF)": {Regular: []byte("OTTO\x00\x00")},
		"collection":                        {Regular: []byte("ttcf")},
		"web font":                          {Regular: []byte("wOF2")},
		"bold font is not a TrueType":       {Regular: goregular.TTF, Bold: []byte{}},
		"cut short":                         {Regular: goregular.TTF[:len(goregular.TTF)/2]},
		"no TrueType outlines":              {Regular: bytes.Replace(goregular.TTF, []byte("glyf"), []byte("glyg"), 1)},
		"no regular face":                   {Bold: gobold.TTF},
	} {
		_, err := New(Options{Font: files})
		wantError(t, want, err, want)
	}
}

func TestDamagedFontsAreRefusedOrUsable(t *testing.T) {
	random, refused := rand.New(rand.NewPCG(3, 4)), 0
	for range 300 {
		data := bytes.Clone(goregular.TTF)
		for range 30 {
			data[random.IntN(1<<(8+random.IntN(9)))] = byte(random.Uint32())
		}
		s, err := New(Options{Font: FontFiles{Regular: data}})
		if err == nil {
			_, err = s.Set(`Hxg s⁻¹ $\left(\sum f'\right)\hat a$`, ten)
		}
		if err != nil {
			refused++
		}
	}
	if refused == 0 {
		t.Error("no damage was noticed")
	}
}
