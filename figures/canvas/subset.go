package canvas

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unicode/utf16"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/typeset"
)

// subsetEm is the units in the em of an embedded font.
const subsetEm = 2048

// A subset is a small TrueType font, built from the outlines that a picture
// uses. fpdf reads it several times faster than the whole font, and never
// meets a user's font, or a character above U+FFFF, on which it panics.
type subset struct {
	font   *typeset.Font
	ids    map[rune]uint16 // the characters in use, and their glyphs in font
	codes  map[rune]rune   // each character's code: itself, or a stand-in for private use
	name   string          // as in the PDF, with a subset's tag
	family string          // as fpdf knows it
}

func (s *subset) embed(doc *fpdf.Fpdf) {
	s.codes = map[rune]rune{}
	glyphs := map[rune]uint16{}
	standIn := rune(0xE000)
	for _, r := range slices.Sorted(maps.Keys(s.ids)) {
		code := r
		if r >= 0xFFFF {
			for glyphs[standIn] != 0 {
				standIn++
			}
			code = standIn
		}
		s.codes[r], glyphs[code] = code, s.ids[r]
	}
	name := s.font.Name
	file := s.trueType(name, glyphs)

	// The tag differs with the glyphs, so tools that merge a paper's figures keep subsets apart.
	sum := sha256.Sum256(file)
	tag := sum[:6]
	for i := range tag {
		tag[i] = 'A' + tag[i]%26
	}
	s.name = string(tag) + "+" + name
	s.family = strings.ToLower(string(tag[:3]) + name) // with fpdf's "utf8" before it, as long as name
	doc.AddUTF8FontFromBytes(s.family, "", file)
}

func toUnits(thousandths vg.Length) int { return int(math.Round(float64(thousandths) * subsetEm / em)) }

func (s *subset) advance(id uint16) int { return toUnits(vg.Length(s.font.Advance(id))) }

// trueType builds the tables that the OpenType specification requires of a
// font with the given glyphs, by code. fpdf supplies the checksums.
func (s *subset) trueType(name string, glyphs map[rune]uint16) []byte {
	var glyf, starts, deltas []byte
	hmtx, loca := be16(subsetEm/2, 0), make([]byte, 8) // glyph 0 is blank
	ink, widest, mostPoints := box{Min: point{Y: -subsetEm / 5}, Max: point{X: 1, Y: subsetEm * 4 / 5}}, 0, 0
	for i, code := range slices.Sorted(maps.Keys(glyphs)) {
		data, points := simpleGlyph(s.font.Outline(glyphs[code]))
		bounds, advance := boundsOf(points), s.advance(glyphs[code])
		glyf, hmtx = append(glyf, data...), append(hmtx, be16(advance, bounds.Min.X)...)
		loca = binary.BigEndian.AppendUint32(loca, uint32(len(glyf)))
		starts, deltas = append(starts, be16(code)...), append(deltas, be16(i+1-int(code))...)
		ink, widest, mostPoints = ink.Union(bounds), max(widest, advance), max(mostPoints, len(points))
	}
	n := len(glyphs) + 1 // glyphs with the blank, and segments of the cmap with its last
	starts, deltas = append(starts, be16(0xFFFF)...), append(deltas, be16(1)...)
	wideName := be16(utf16.Encode([]rune(name))...)
	tables := []struct {
		tag  string
		data []byte
	}{
		{"cmap", slices.Concat(
			be16(0, 1, 3, 1, 0, 12),                    // one map, for Unicode on Windows
			be16(4, 16+8*n, 0, 2*n), searchHints(n, 2), // of format 4, with a segment for each code
			starts, be16(0), starts, deltas, make([]byte, 2*n),
		)},
		{"glyf", glyf},
		{"head", slices.Concat(
			be16(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, subsetEm), // versions, checksum, magic number, flags and em
			make([]byte, 16), // no dates
			be16(ink.Min.X, ink.Min.Y, ink.Max.X, ink.Max.Y),
			be16(0, 8, 2, 1, 0), // style, least size and direction; loca has long offsets
		)},
		{"hhea", be16(1, 0, ink.Max.Y, ink.Min.Y, 0, widest, ink.Min.X, 0, ink.Max.X, 1, 0, 0, 0, 0, 0, 0, 0, n)},
		{"hmtx", hmtx},
		{"loca", loca},
		{"maxp", be16(1, 0, n, mostPoints, mostPoints, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0)},
		{"name", slices.Concat(be16(0, 2, 30, 3, 1, 0x409, 1, len(wideName), 0, 3, 1, 0x409, 6, len(wideName), 0), wideName)},
		{"post", slices.Concat(be16(3, 0), make([]byte, 28))},
	}
	directory, body := slices.Concat(be16(1, 0, len(tables)), searchHints(len(tables), 16)), []byte(nil)
	for _, t := range tables {
		offset := 12 + 16*len(tables) + len(body)
		directory = slices.Concat(directory, []byte(t.tag), be16(0, 0, offset>>16, offset, len(t.data)>>16, len(t.data)))
		body = padded(append(body, t.data...))
	}
	return append(directory, body...)
}

// simpleGlyph encodes an outline of lines and quadratic curves.
func simpleGlyph(outline vg.Path) (data []byte, points []point) {
	var ends, flags, xs, ys []byte
	var pen point
	add := func(at vg.Point, onCurve byte) {
		p := point{X: toUnits(at.X), Y: toUnits(at.Y)}
		flags, xs, ys = append(flags, onCurve), append(xs, be16(p.X-pen.X)...), append(ys, be16(p.Y-pen.Y)...)
		points, pen = append(points, p), p
	}
	for _, c := range outline {
		if c.Type == vg.CloseComp {
			ends = append(ends, be16(len(points)-1)...)
			continue
		}
		for _, control := range c.Control {
			add(control, 0)
		}
		add(c.Pos, 1)
	}
	if len(points) == 0 {
		return nil, nil
	}
	b := boundsOf(points)
	return padded(slices.Concat(be16(len(ends)/2, b.Min.X, b.Min.Y, b.Max.X-1, b.Max.Y-1), ends, be16(0), flags, xs, ys)), points
}

// searchHints gives the three numbers that precede a sorted list of n entries.
func searchHints(n, entrySize int) []byte {
	log := bits.Len(uint(n)) - 1
	return be16(entrySize<<log, log, entrySize*n-entrySize<<log)
}

// be16 packs the low 16 bits of each value, high byte first.
func be16[T int | rune | uint16](values ...T) []byte {
	b := make([]byte, 0, 2*len(values))
	for _, v := range values {
		b = binary.BigEndian.AppendUint16(b, uint16(v))
	}
	return b
}

func padded(b []byte) []byte { return append(b, make([]byte, -len(b)&3)...) }
