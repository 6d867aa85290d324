package typeset

import (
	"slices"
	"strings"
)

// namesWithLimits are the functions whose scripts go below them in display style.
const namesWithLimits = "det gcd inf lim max min Pr sup"

// function sets a name such as \log.
func (p *parser) function(t token, c context) atom {
	var name run
	c.family, c.shape, c.smallCaps = p.family, shapeOf(c.boldMath, false), false
	for _, r := range t.name {
		p.character(&name, r, c)
	}
	limits := c.level == displayLevel && slices.Contains(strings.Fields(namesWithLimits), t.name)
	return atom{box: name.finish(), class: operator, limits: limits}
}

func (p *parser) operatorName(t token, c context) atom {
	limits := p.take('*') && c.level == displayLevel
	// In a name, a hyphen is no minus sign.
	tokens := []token{{r: '{'}}
	for _, part := range p.rawArgument(t) {
		if part.r == '-' {
			tokens = append(tokens, token{name: "textup"})
		}
		tokens = append(tokens, part)
	}
	p.push(append(tokens, token{r: '}'})...)
	c.alphabet = roman
	return atom{box: p.argument(t, c).boxed(), class: operator, limits: limits}
}

// bigOperator sets a sign such as ∑, as tall as TeX's and centred on the axis.
func (p *parser) bigOperator(r rune, c context) atom {
	family, height, isIntegral := p.family, 1000*milli, '∫' <= r && r <= '∳'
	if isIntegral {
		family, height = mathFamily, 1110*milli
	}
	glyph, size := p.char(family, r, upright), p.size(c)
	height = size.times(height)
	width := max(height.over(glyph.ink.height()), p.minSize)
	switch {
	case c.level == displayLevel && isIntegral:
		height, width = 2*height, width*5/4
	case c.level == displayLevel:
		height, width = height*7/5, width*7/5
	}
	axis := size.times(axisHeight)
	a := atom{box: fittedBox(glyph, min(width, 4*em), axis-height/2, axis+height/2), class: operator}
	if isIntegral { // the lower limit tucks under it
		a.italic = a.width / 4
		a.width -= a.italic
	}
	a.limits = c.level == displayLevel && !isIntegral
	return a
}

// overset sets \overset and \underset, which keep the class of what they annotate.
func (p *parser) overset(t token, c context) atom {
	note := p.argument(t, c.superscript()).boxed()
	base := p.argument(t, c)
	if t.name == "underset" {
		return atom{box: p.stacked(base, nil, &note, c), class: base.class}
	}
	return atom{box: p.stacked(base, &note, nil, c), class: base.class}
}

// labelledArrow sets \xrightarrow and \xleftarrow, whose shaft a rule lengthens.
func (p *parser) labelledArrow(t token, c context) atom {
	var below *box
	if b, ok := p.optional(c.subscript()); ok {
		below = &b
	}
	above := p.argument(t, c.superscript()).boxed()
	longest := above.width
	if below != nil {
		longest = max(longest, below.width)
	}
	head := p.symbol(symbols().byName[t.name[1:]], c).box
	arrow := box{width: max(head.width, longest+p.size(c)/2), text: head.text}
	const shaft = 80 * milli // in the maths font: both its thickness and its margin
	thickness, extra := head.marks[0].width.times(shaft), arrow.width-head.width
	x, start := extra, thickness
	if t.name == "xleftarrow" {
		x, start = 0, head.width/2-thickness
	}
	arrow.put(head, x, 0)
	arrow.rule(start, p.size(c).times(axisHeight)-thickness/2, extra+head.width/2, thickness)
	return atom{box: p.stacked(atom{box: arrow}, &above, below, c), class: relation}
}

// optional reads an argument in square brackets, if one follows.
func (p *parser) optional(c context) (box, bool) {
	if p.skipSpace(); !p.take('[') {
		return box{}, false
	}
	atoms := p.list(c, ']')
	p.close(token{r: ']'}, "[")
	return p.join(atoms), true
}
