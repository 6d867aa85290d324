package typeset

// A level is one of TeX's four sizes of maths.
type level uint8

const (
	displayLevel level = iota
	textLevel
	scriptLevel
	scriptScriptLevel
)

// A context is what the surroundings decide for a piece of a label.
type context struct {
	level   level
	cramped bool // superscripts are lower, as under a bar

	// Of text:
	family    *family
	shape     shape
	smallCaps bool

	// Of maths:
	alphabet alphabet
	boldMath bool
}

// size returns the font size in a context. The ratios are those of LaTeX with Times.
func (p *parser) size(c context) length {
	return max([...]length{em, em, 740 * milli, 600 * milli}[c.level], p.minSize)
}

func (c context) cramp() context {
	c.cramped = true
	return c
}

func (c context) superscript() context {
	c.level = min(max(c.level+1, scriptLevel), scriptScriptLevel)
	return c
}

func (c context) subscript() context { return c.superscript().cramp() }

func (c context) numerator() context {
	c.level = min(c.level+1, scriptScriptLevel)
	return c
}
