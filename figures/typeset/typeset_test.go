package typeset

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/sfnt"
	"gonum.org/v1/plot/vg"
)

var ten = Style{Size: 10}

func newSetter(tb testing.TB, options Options) *Setter {
	tb.Helper()
	s, err := New(options)
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func mustSet(tb testing.TB, s *Setter, text string, style Style) *Block {
	tb.Helper()
	b, err := s.Set(text, style)
	if err != nil {
		tb.Fatalf("%s: %v", text, err)
	}
	return b
}

// set sets a label in the serif family at 10 pt.
func set(tb testing.TB, text string) *Block {
	tb.Helper()
	return mustSet(tb, newSetter(tb, Options{}), text, ten)
}

func wantError(tb testing.TB, what string, err error, want string) {
	tb.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		tb.Errorf("%.60q: got error %v, want %q", what, err, want)
	}
}

func labels(tb testing.TB) []string {
	tb.Helper()
	data, err := os.ReadFile("testdata/labels.txt")
	if err != nil {
		tb.Fatal(err)
	}
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == '\n' || r == '\r' })
}

type extent struct{ left, right, bottom, top float64 }

// inkOf measures a glyph from its outline, as a canvas would draw it.
func inkOf(g Glyph) extent {
	e := extent{math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)}
	for _, part := range g.Font.Outline(g.ID) {
		if part.Type != vg.CloseComp {
			y := float64(part.Pos.Y) * g.Size / 1000 * g.StretchY
			x := float64(part.Pos.X)*g.Size/1000 + g.Slant*y
			e = extent{min(e.left, g.X+x), max(e.right, g.X+x), min(e.bottom, g.Y+y), max(e.top, g.Y+y)}
		}
	}
	return e
}

// checkBlock checks what a canvas and a layout rely on.
func checkBlock(tb testing.TB, text string, b *Block, style Style) {
	tb.Helper()
	inside := func(e extent) bool {
		const slack = 1e-3
		return e.left >= -slack && e.right <= b.Width+slack && e.bottom >= -b.Descent-slack && e.top <= b.Ascent+slack
	}
	for _, g := range b.Glyphs {
		if !inside(inkOf(g)) {
			tb.Errorf("%q: %q at %v is outside the box %g × %g + %g", text, g.Rune, inkOf(g), b.Width, b.Ascent, b.Descent)
		}
		if id, _ := g.Font.sfnt.GlyphIndex(nil, g.Rune); id == 0 || id != sfnt.GlyphIndex(g.ID) {
			tb.Errorf("%q: %q is glyph %d, not %d", text, g.Rune, id, g.ID)
		}
		if g.Size < style.MinSize || g.StretchY <= 0 {
			tb.Errorf("%q: %q has size %g and stretch %g", text, g.Rune, g.Size, g.StretchY)
		}
	}
	for _, r := range b.Rules {
		if r.Width <= 0 || r.Height <= 0 || !inside(extent{r.X, r.X + r.Width, r.Y, r.Y + r.Height}) {
			tb.Errorf("%q: bad rule %v", text, r)
		}
	}
	if b.Ascent < b.CapHeight || b.Descent < 0.2*style.Size {
		tb.Errorf("%q: box %g + %g is too low to align", text, b.Ascent, b.Descent)
	}
}

// The hash is the same on amd64 and arm64. After a change of layout, look at the labels and update it.
func TestLabelsHaveTheSameBitsEverywhere(t *testing.T) {
	const want = "16f128a8734a0354"
	hash := sha256.New()
	for _, sans := range []bool{false, true} {
		s, style := newSetter(t, Options{Sans: sans}), Style{Size: 6.3, MinSize: 5}
		for _, text := range labels(t) {
			b := mustSet(t, s, text, style)
			checkBlock(t, text, b, style)
			_, _ = fmt.Fprintln(hash, b.Text, b.Width, b.Ascent, b.Descent, b.Rules)
			for _, g := range b.Glyphs {
				_, _ = fmt.Fprintln(hash, g.Font.Name, g.ID, g.X, g.Y, g.Size, g.StretchY, g.Slant)
			}
		}
	}
	if got := fmt.Sprintf("%.8x", hash.Sum(nil)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMistakes(t *testing.T) {
	s := newSetter(t, Options{})
	for _, c := range [][2]string{
		{`$\gama$`, `unknown macro \gama (did you mean \gamma?)`},
		{`$\qwertyuiop$`, `unknown macro \qwertyuiop (define it`},
		{`C:\Users`, `unknown macro \Users`},
		{`a\n b`, `write \\`},
		{`rate $\alpha`, `\alpha works only in maths`},
		{`{\bf a}`, `write \textbf`},
		{`$a\\b$`, `does not work in maths`},
		{`\textbf{a\\b}`, `cannot break inside braces`},
		{`$x^{2$`, `{ has no matching }`},
		{`$x}$`, `} has no matching {`},
		{`\(x`, `\( has no matching \)`},
		{`$\left(x$`, `\left has no matching \right`},
		{`$x\right)$`, `\right has no matching \left`},
		{`$\left x\right)$`, `\left needs a delimiter`},
		{`$\sqrt[3{x}$`, `[ has no matching ]`},
		{`$\frac{a}$`, `\frac lacks an argument`},
		{`$x^$`, `^ lacks an argument`},
		{`$x^a^b$`, `double superscript`},
		{`$x_a_b$`, `double subscript`},
		{`$a \over b$`, `write \frac`},
		{`$\begin{cases}$`, `environment`},
		{`$\hspace{NaNem}$`, `needs a length`},
		{"時間", `'時' (U+6642)`},
		{"שלום", `right to left`},
		{"$\beta$", `single quotes`},
		{"$\theta$", `single quotes`},
		{"$\nu$", `single quotes`},
		{"a\x00b", `U+0000`},
		{"caf\xe9", `not UTF-8`},
		{strings.Repeat("a", MaxLength+1), `too long`},
		{"x" + strings.Repeat("\u0302", 100), `more than 8 accents`},
		{"$x" + strings.Repeat("\u0302", 100) + "$", `more than 8 accents`},
	} {
		_, err := s.Set(c[0], ten)
		wantError(t, c[0], err, c[1])
	}
	for _, size := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		_, err := s.Set("a", Style{Size: size})
		wantError(t, "size", err, "cannot be set at")
	}
}

func TestNestingIsLimited(t *testing.T) {
	s := newSetter(t, Options{})
	for _, opener := range []string{`{`, `x^{`, `\sqrt`, `\hat `, `\frac1`, `\left(`, `\text{`, `\sqrt[`, `\not`} {
		closers := strings.Repeat("}", 1000*strings.Count(opener, "{"))
		_, err := s.Set("$"+strings.Repeat(opener, 1000)+" x"+closers+"$", ten)
		wantError(t, opener, err, "nested more than")
	}
	set(t, "$"+strings.Repeat(`\frac{1}{`, MaxDepth-1)+"x"+strings.Repeat("}", MaxDepth-1)+"$")
}

func TestConcurrentUse(t *testing.T) {
	s, texts := newSetter(t, Options{Sans: true}), labels(t)
	var group sync.WaitGroup
	blocks := make([][]*Block, 4)
	for i := range blocks {
		group.Go(func() {
			for _, text := range texts {
				b, _ := s.Set(text, Style{Size: 9, Bold: true})
				blocks[i] = append(blocks[i], b)
			}
		})
	}
	group.Wait()
	for _, other := range blocks[1:] {
		if !reflect.DeepEqual(other, blocks[0]) {
			t.Error("the blocks differ")
		}
	}
}

var fuzzMacros = map[string]string{"R": `\mathbb{R}`, "loop": `\loop\loop`, "two": "#2#1#1", "m": `$x$`}

// checkAny checks that any text gives a sound block or an error.
func checkAny(tb testing.TB, s *Setter, text string) {
	tb.Helper()
	style := Style{Size: 7, MinSize: 5, Italic: len(text)%3 == 0, Bold: len(text)%5 == 0, Align: Align(len(text) % 3)}
	for _, set := range []func(string, Style) (*Block, error){s.Set, s.Plain} {
		if b, err := set(text, style); err == nil {
			checkBlock(tb, text, b, style)
		}
	}
}

func TestRandomCommands(t *testing.T) {
	s, random := newSetter(t, Options{Macros: fuzzMacros}), rand.New(rand.NewPCG(1, 2))
	names := (&parser{Setter: s}).commandNames()
	parts := strings.Fields(`x f 2 { } {} {a+b} ^ _ ' ( ) [ ] | . \| \! \\ $ ² ₁ ~ \right) \left( \middle| \limits \displaystyle \'` + " \u0302 \u0327")
	for range 5000 {
		var text strings.Builder
		for range 1 + random.IntN(6) {
			if random.IntN(3) == 0 {
				text.WriteString(`\` + names[random.IntN(len(names))] + " ")
			} else {
				text.WriteString(parts[random.IntN(len(parts))])
			}
		}
		checkAny(t, s, text.String())
		checkAny(t, s, "$"+text.String()+"$")
	}
}

func FuzzSet(f *testing.F) {
	for _, text := range append(labels(f), `\two{a}{$\R$}\m`, "x\u0304 s⁻¹\n$x²\\hspace{1em}$") {
		f.Add(text)
	}
	s := newSetter(f, Options{Macros: fuzzMacros})
	f.Fuzz(func(t *testing.T, text string) { checkAny(t, s, text) })
}

func BenchmarkSet(b *testing.B) {
	s := newSetter(b, Options{})
	for _, c := range [][2]string{
		{"number", "−0.5"}, {"power", `$2\times10^{-5}$`}, {"words", "Training examples (thousands)"},
		{"formula", `$\frac{1}{n}\sum_{i=1}^{n} (y_i - \hat y_i)^2$`},
	} {
		b.Run(c[0], func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := s.Set(c[1], ten); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
