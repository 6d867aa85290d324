package typeset

import (
	"strings"
	"unicode"
)

// An alphabet is a style of letters in maths.
type alphabet uint8

const (
	mathItalic alphabet = iota // each letter is a variable
	roman
	boldRoman
	wordItalic
	sansSerif
	typewriter
	calligraphic
	blackboard
	fraktur
)

// hasItalic reports whether r is a letter that maths sets in italics, unlike ℝ or 𝒪.
func hasItalic(r rune) bool {
	return unicode.IsLetter(r) && unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

// symbol sets one character of maths.
func (p *parser) symbol(s symbol, c context) atom {
	switch {
	case s.class == operator:
		return p.bigOperator(s.r, c)
	case s.r == '′': // fonts draw it already raised and small
		size := p.size(c)
		b := fittedBox(p.char(p.family, s.r, upright), size.times(1300*milli), size.times(50*milli), size.times(540*milli))
		return atom{box: b}
	case unicode.IsDigit(s.r), unicode.IsLetter(s.r):
		return p.letter(s.r, c)
	}
	family := p.family
	if strings.ContainsRune(borrowed, s.r) {
		family = mathFamily
	}
	r := s.r
	if c.boldMath && r == '∇' {
		r = '𝛁'
	}
	glyph := p.char(family, r, shapeOf(c.boldMath, r == '∂'))
	size, y := p.size(c), length(0)
	centred := (s.class == binaryOp || s.class == relation || r == '∞' || r == '⋯') && !strings.ContainsRune("†‡:|‖⊥", r)
	if centred && glyph.scale != em {
		size = size.times(920 * milli) // DejaVu's signs are wider and darker than Liberation's
	}
	size = p.scaled(glyph, size)
	if centred {
		y = p.size(c).times(axisHeight) - size.times(glyph.ink.top+glyph.ink.bottom)/2
	}
	a := atom{class: s.class, char: glyph, box: glyphBox(glyph, size, y)}
	a.text = string(s.r)
	if r == '|' || r == '‖' || r == '/' || r == '\\' { // text fonts set these too tight for maths
		a.box = padded(a.box, size.times(50*milli))
	}
	return a
}

// borrowed are the symbols that text fonts draw unlike their kin, and that come from the maths font.
const borrowed = "←→↑↓↔↕⇐⇒⇔∩∙△□◊"

func padded(b box, room length) box {
	wider := box{width: b.width + 2*room, text: b.text}
	wider.put(b, room, 0)
	return wider
}

// letter sets a letter or a digit in the current alphabet.
func (p *parser) letter(r rune, c context) atom {
	family, s := p.family, shapeOf(c.boldMath, false)
	switch c.alphabet {
	case roman:
	case boldRoman:
		s = bold
	case wordItalic:
		s |= italic
	case sansSerif:
		family = p.sansFamily()
	case typewriter:
		family = monoFamily
	default:
		r = styledLetter(r, c.alphabet, c.boldMath)
		if hasItalic(r) && !(unicode.IsUpper(r) && unicode.Is(unicode.Greek, r)) {
			s |= italic
		}
		if r >= 'ℂ' && unicode.Is(unicode.Other_Math, r) {
			family = mathFamily
			if p.sans && isBlackboard(r) {
				family = lastFamily
			}
		}
	}
	glyph := p.char(family, r, s)
	size := p.scaled(glyph, p.size(c))
	a := atom{box: glyphBox(glyph, size, 0), char: glyph, kerned: c.alphabet != mathItalic}
	if glyph.italic {
		a.italic = size.times(max(glyph.ink.right+25*milli-glyph.advance, 0))
		if c.alphabet != wordItalic { // the tail of f or j must clear its neighbour
			room := size.times(max(-glyph.ink.left, 0))
			a.marks[0].x += room
			a.width += room
		}
	}
	return a
}

// styledLetter returns Unicode's calligraphic, blackboard or Fraktur form of r, or r if there is none.
func styledLetter(r rune, a alphabet, isBold bool) rune {
	// Letters that Unicode had before it gained whole alphabets are gaps in them.
	var first rune
	var gaps, older string
	switch {
	case a == calligraphic && isBold:
		first = '𝓐'
	case a == calligraphic:
		first, gaps, older = '𝒜', "BEFHILMRego", "ℬℰℱℋℐℒℳℛℯℊℴ"
	case a == fraktur && isBold:
		first = '𝕬'
	case a == fraktur:
		first, gaps, older = '𝔄', "CHIRZ", "ℭℌℑℜℨ"
	case a == blackboard && isDigit(r):
		return '𝟘' + r - '0'
	case a == blackboard:
		first, gaps, older = '𝔸', "CHNPQRZ", olderBlackboard
	}
	switch {
	case first == 0 || !isLetter(r):
		return r
	case strings.ContainsRune(gaps, r):
		return translate(r, gaps, older)
	case r >= 'a':
		return first + 26 + r - 'a'
	}
	return first + r - 'A'
}

const olderBlackboard = "ℂℍℕℙℚℝℤ"

func isBlackboard(r rune) bool {
	return '𝔸' <= r && r <= '𝕫' || '𝟘' <= r && r <= '𝟡' || strings.ContainsRune(olderBlackboard, r)
}
