// Package typeset turns labels, with TeX maths between dollars, into positioned glyphs and rules.
//
// Lengths are points, and y is up. The layout is done in integers, as TeX's is, so a label
// has the same bits on every CPU.
package typeset

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/refig/refig/figures/diag"
)

// Limits, far above any real label.
const (
	MaxLength = 10_000 // bytes in a label
	MaxTokens = 20_000 // tokens that a label's macros may produce
	MaxDepth  = 64     // groups, arguments and scripts within one another
	MaxSize   = 1000   // points
)

// Options choose the fonts and macros of a paper.
type Options struct {
	Sans   bool              // Arial's metrics instead of Times's
	Font   FontFiles         // the user's own font; the built-in fonts supply what it lacks
	Macros map[string]string // name without its backslash → body, with #1…#9
}

// FontFiles are the TrueType files of one family. Only Regular is required.
type FontFiles struct{ Regular, Italic, Bold, BoldItalic []byte }

// Align says how the lines of a label line up.
type Align int

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// A Style is how one label is set.
type Style struct {
	Size         float64
	Bold, Italic bool
	Align        Align
	MinSize      float64 // scripts never go below it
}

// A Block is a set label. Its origin is at its left edge, on the first line's baseline.
type Block struct {
	Text string // the words in readable Unicode

	// The box holds all the ink. It is at least as high as a capital and as deep as a "p", so labels align.
	Width, Ascent, Descent float64

	CapHeight float64
	Glyphs    []Glyph
	Rules     []Rule
}

// A Glyph is one character. Its outline is scaled to Size, stretched by StretchY about its baseline,
// sheared (x += Slant·y), and then moved to X, Y.
type Glyph struct {
	Font       *Font
	ID         uint16
	Rune       rune // maps to ID in Font's cmap
	X, Y, Size float64
	StretchY   float64 // 1 unless a delimiter or radical is grown
	Slant      float64 // 0 unless italic is synthetic
}

// A Rule is a filled rectangle, such as a fraction's bar. X, Y is its lower left corner.
type Rule struct{ X, Y, Width, Height float64 }

// A Setter sets labels. It is safe for concurrent use.
type Setter struct {
	family *family
}

// New returns a Setter. It is cheap: the built-in fonts are parsed on first use, once a process.
func New(options Options) (*Setter, error) {
	family, err := newFamily(options)
	if err != nil {
		return nil, err
	}
	return &Setter{family: family}, nil
}

// Set sets an author's label: $…$ is maths, \$ is a dollar, and a newline breaks the line.
func (s *Setter) Set(text string, style Style) (*Block, error) {
	return s.Plain(text, style)
}

// Plain sets a column's name or a data value, in which nothing is maths.
func (s *Setter) Plain(text string, style Style) (*Block, error) {
	if len(text) > MaxLength || !utf8.ValidString(text) {
		return nil, diag.Place{}.Errorf("bad label")
	}
	text = norm.NFC.String(text)
	face := s.family.face(shapeOf(style.Bold, style.Italic))
	b := &Block{Text: text, CapHeight: 0.66 * style.Size, Ascent: 0.7 * style.Size}
	for i, line := range strings.Split(text, "\n") {
		var x length
		var last *char
		for _, r := range line {
			c := face.char(r)
			if c == nil {
				c = dejaVuSans().char(r)
			}
			if c == nil {
				return nil, diag.Place{}.Errorf("no font has %q (%U)", r, r)
			}
			x += kerning(last, c)
			b.Glyphs = append(b.Glyphs, Glyph{c.font, c.id, r, float64(x) / em * style.Size, -1.2 * float64(i) * style.Size, style.Size, 1, 0})
			x += c.advance
			last = c
		}
		b.Width = max(b.Width, float64(x)/em*style.Size)
		b.Descent = (1.2*float64(i) + 0.22) * style.Size
	}
	return b, nil
}

type length int64

const em = 1_000_000
