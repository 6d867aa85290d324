package typeset

import "strings"

// fraction sets \frac, \binom and their kin, by rule 15 of The TeXbook's appendix G.
func (p *parser) fraction(t token, c context) atom {
	switch t.name[0] {
	case 'd', 'c':
		c.level = displayLevel
	case 't':
		c.level = textLevel
	}
	top := p.argument(t, c.numerator()).boxed()
	bottom := p.argument(t, c.numerator().cramp()).boxed()
	size := p.size(c)
	axis, thickness := size.times(axisHeight), size.times(ruleThickness)
	up, down, gap, fence := size.times(394*milli), size.times(345*milli), thickness*3/2, size.times(1010*milli)
	if c.level == displayLevel {
		up, down, gap, fence = size.times(677*milli), size.times(686*milli), 3*thickness, size.times(2390*milli)
	}
	b := box{width: max(top.width, bottom.width)}
	b.centre(top, max(up, axis+thickness/2+gap+top.depth))
	b.centre(bottom, -max(down, bottom.height+gap+thickness/2-axis))
	if strings.HasSuffix(t.name, "binom") {
		whole := p.delimiter('(', fence, c)
		whole.add(b)
		whole.add(p.delimiter(')', fence, c))
		whole.text = "(" + top.text + " choose " + bottom.text + ")"
		return atom{box: whole}
	}
	b.rule(0, axis-thickness/2, b.width, thickness)
	b.text = bracketed(top.text) + "/" + bracketed(bottom.text)
	return atom{box: padded(b, nullDelimiter)}
}

// radical sets \sqrt, by rule 11.
func (p *parser) radical(t token, c context) atom {
	small := c
	small.level = scriptScriptLevel
	index, _ := p.optional(small)
	body := p.argument(t, c.cramp()).boxed()
	size := p.size(c)
	thickness := size.times(ruleThickness)
	gap := thickness * 3 / 2
	if c.level == displayLevel {
		gap = thickness + size.times(xHeight)/4
	}
	needed := body.height + body.depth + gap + thickness
	height := max(needed+size.times(100*milli), size.times(950*milli))
	top := body.height + gap + thickness + (height-needed)/2

	// The bar must meet the sign, so the sign is always the one whose shape is known.
	glyph := serifFamily.char('√', upright)
	sign := fittedBox(glyph, widened(size, height).times(1150*milli), top-height, top)
	var b box
	if index.width > 0 {
		b.put(index, size/18, top-height*2/5+index.depth)
		b.width = max(size/18+index.width-sign.width*11/20, 0)
	}
	corner := b.width + sign.marks[0].ink().right
	b.put(sign, b.width, 0)
	b.put(body, corner+thickness/2, 0)
	b.width = corner + body.width + thickness
	b.rule(corner-thickness/2, top-thickness, b.width-corner+thickness/2, thickness)
	b.width += thickness
	b.text = readScripts("", &index, nil) + "√" + bracketed(body.text)
	return atom{box: b}
}
