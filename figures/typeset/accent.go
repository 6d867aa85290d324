package typeset

// accentNames lists the accents of maths with their combining marks.
const accentNames = "grave \u0300 acute \u0301 hat \u0302 widehat \u0302 tilde \u0303 widetilde \u0303 bar \u0304 breve \u0306 " +
	"dot \u0307 ddot \u0308 mathring \u030a check \u030c widecheck \u030c vec \u20d7 overrightarrow \u20d7 overleftarrow \u20d6 dddot \u20db"

// Fonts draw the common marks best as the spacing characters that stand under them here.
const (
	combiningMarks = "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c"
	spacingMarks   = "`´ˆ˜ˉ˘˙¨˚ˇ"
)

type accent struct {
	mark rune // combining
	wide bool // it spans what it stands on
}

// accent sets a command such as \hat. An accented letter is still a letter: its scripts do not move.
func (p *parser) accent(t token, which accent, c context) atom {
	a := p.argument(t, c.cramp())
	a.class, a.kerned = ordinary, false
	c.family, c.shape = p.family, shapeOf(c.boldMath, false)
	a.box = p.accented(a.box, a.char, which, c)
	if a.char != nil {
		_, right := a.reach()
		a.italic = max(a.italic, right-a.width)
	}
	return a
}

// accented puts a mark on a box. If the box is a letter, the mark follows its lean.
func (p *parser) accented(b box, letter *char, which accent, c context) box {
	r := which.mark
	if spacing := translate(r, combiningMarks, spacingMarks); spacing > 0 {
		r = spacing
	}
	if which.wide { // its strokes are even, so they stretch well
		c.family, r = mathFamily, which.mark
	}
	glyph := p.char(c.family, r, c.shape&bold)
	size := p.scaled(glyph, p.size(c))
	m := mark{char: glyph, width: size, height: size}
	span := glyph.ink.right - glyph.ink.left
	if which.wide {
		m.width = min(max(size, b.width.times(900*milli).over(span)), 6*size)
	}
	centre := b.width / 2
	if letter != nil && len(b.marks) > 0 {
		ink := b.marks[0].ink()
		centre = (ink.left + ink.right) / 2
		if letter.italic {
			centre += italicSlant.times(b.height - (ink.top+ink.bottom)/2)
		}
	}
	m.x = centre - m.width.times(glyph.ink.left+glyph.ink.right)/2
	if above := glyph.ink.bottom > xHeight/2; above {
		m.y = max(b.height, p.size(c).times(xHeight)) + p.size(c).times(65*milli) - m.height.times(glyph.ink.bottom)
	}
	b.draw(m)
	if letter == nil {
		b.text = bracketed(b.text)
	}
	b.text = composed(b.text, which.mark)
	return b
}

// lined sets \overline and \underline, by rules 9 and 10 of The TeXbook's appendix G.
func (p *parser) lined(t token, c context) atom {
	if t.name == "underline" {
		return atom{box: p.underlined(p.argument(t, c).boxed(), c)}
	}
	b := p.argument(t, c.cramp()).boxed()
	thickness := p.size(c).times(ruleThickness)
	b.rule(0, b.height+thickness*5/2, b.width, thickness)
	b.text = composed(bracketed(b.text), '\u0305')
	return atom{box: b}
}

func (p *parser) underlined(b box, c context) box {
	thickness := p.size(c).times(ruleThickness)
	b.rule(0, -b.depth-thickness*7/2, b.width, thickness)
	return b
}
