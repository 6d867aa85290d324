package typeset

import "strings"

// A class is a kind of atom. It decides the space around it (The TeXbook, chapter 17).
type class uint8

const (
	ordinary class = iota
	operator
	binaryOp
	relation
	opening
	closing
	punctuation
	inner
	glue // a space, which neighbouring atoms see through
)

// An atom is one item of a formula.
type atom struct {
	box
	class  class
	level  level  // of the space before it
	char   *char  // if it is one character, perhaps with accents
	italic length // how far it leans out of its box
	kerned bool   // it is a letter of a word, as in \mathrm
	limits bool   // its scripts go above and below
	fence  rune   // a delimiter that is still to be grown
}

// spacing is the table on page 170 of The TeXbook, by left and right class: 3, 4 or 5 eighteenths
// of an em. A letter marks a space that scripts do without: t for thin, m medium and k thick.
var spacing = [...]string{
	ordinary:    "03mk000t",
	operator:    "330k000t",
	binaryOp:    "mm00m00m",
	relation:    "kk00k00k",
	opening:     "00000000",
	closing:     "03mk000t",
	punctuation: "tt0ttttt",
	inner:       "t3mkt0tt",
}

// between returns the space between two atoms in eighteenths of an em.
func between(left, right class, l level) length {
	code := spacing[left][right]
	switch {
	case isDigit(rune(code)):
		return length(code - '0')
	case l >= scriptLevel:
		return 0
	}
	return length(3 + strings.IndexByte("tmk", code))
}

// formula sets the maths up to closer, within text.
func (p *parser) formula(c context, closer token, opener string) box {
	c.alphabet, c.boldMath = mathItalic, false
	atoms := p.list(c, 0)
	if t := p.peek(); t.r == '}' && closer.r != '}' {
		p.fail(errorf("} has no matching {"))
	}
	p.close(closer, opener)
	return p.join(atoms)
}

// close reads the token that ends a list.
func (p *parser) close(closer token, opener string) {
	if t := p.peek(); t != closer && (t.name == "right" || t.name == "middle") {
		p.fail(errorf(`%s has no matching \left`, t))
	}
	p.expect(closer, opener)
}

// list reads atoms up to anything that can close a list, or up to the character stop.
func (p *parser) list(c context, stop rune) []atom {
	p.enter()
	defer p.leave()
	atoms := make([]atom, 0, 4)
	for {
		t := p.peekMaths()
		switch {
		case t == token{}, t.r == shift, t.r == '}', t.name == "right", t.name == "middle", t.name == ")", t == token{r: stop}:
			return atoms
		case p.declare(t.name, &c):
			p.next()
		default:
			var a atom
			if !startsScript(t.r) {
				a = p.atom(c)
			}
			a = p.scripts(a, c)
			a.level = c.level
			atoms = append(atoms, a)
		}
	}
}

// peekMaths returns the next token that is neither a space nor a macro.
func (p *parser) peekMaths() token {
	for {
		p.skipSpace()
		t := p.peek()
		if t.name == "" {
			return t
		}
		tokens, ok := p.expand(p.next())
		if !ok {
			p.push(t)
			return t
		}
		// A macro may bring its own dollars, so as to work in text too.
		if n := len(tokens); n > 1 && tokens[0].r == shift && tokens[n-1].r == shift {
			tokens = tokens[1 : n-1]
		}
		p.push(tokens...)
	}
}

// atom reads a character, a group, or a command with its arguments.
func (p *parser) atom(c context) atom {
	t := p.next()
	var a atom
	switch {
	case t.name != "":
		a = p.command(t, c)
	case t.r == '{':
		a = p.group(c)
		a.class, a.limits = ordinary, false
	case t.r == '~':
		a = atom{box: p.space(spaces()[" "], c), class: glue}
	case t.r != 0:
		a = p.symbol(typed(t.r), c)
	}
	for n := 0; isCombining(p.peek().r); n++ {
		p.limitAccents(n)
		a.box = p.accented(a.box, a.char, accent{mark: p.next().r}, c)
	}
	return a
}

// group reads a list up to its closing brace. A list of one atom is that atom.
func (p *parser) group(c context) atom {
	atoms := p.list(c, 0)
	p.close(token{r: '}'}, "{")
	if len(atoms) == 1 && atoms[0].class != glue {
		return atoms[0]
	}
	return atom{box: p.join(atoms)}
}

// argument reads the argument of a command or a script.
func (p *parser) argument(owner token, c context) atom {
	p.needArgument(owner)
	if p.take('{') {
		return p.group(c)
	}
	p.enter()
	defer p.leave()
	t := p.next()
	if tokens, ok := p.expand(t); ok {
		p.push(append(tokens, token{r: '}'})...)
		return p.group(c)
	}
	if t.r == '^' || t.r == '_' {
		p.fail(errorf("%s lacks an argument", owner))
	}
	p.push(t)
	return p.atom(c)
}

// boxed returns the atom with room for its lean.
func (a atom) boxed() box {
	a.width += a.italic
	return a.box
}

// join sets atoms side by side with TeX's spaces between them.
func (p *parser) join(atoms []atom) box {
	demoteBinaries(atoms)
	marks := 0
	for i := range atoms {
		marks += len(atoms[i].marks)
	}
	line := run{box: box{marks: make([]mark, 0, marks)}}
	var left *atom
	for i := range atoms {
		a := &atoms[i]
		if a.class == glue {
			line.append(a.box)
			continue
		}
		if left != nil {
			c := context{level: a.level}
			line.append(p.space(between(left.class, a.class, c.level), c))
			if left.kerned && a.kerned && left == &atoms[i-1] {
				line.width += p.size(c).times(kerning(left.char, a.char)) - left.italic
			}
		}
		line.append(a.boxed())
		left = a
	}
	return line.finish()
}

// demoteBinaries makes an ordinary atom of each binary operator that lacks an operand, as in −1.
func demoteBinaries(atoms []atom) {
	left := &atom{class: opening}
	for i := range atoms {
		a := &atoms[i]
		switch a.class {
		case glue:
			continue
		case binaryOp:
			if left.class != ordinary && left.class != closing && left.class != inner {
				a.class = ordinary
			}
		case relation, closing, punctuation:
			if left.class == binaryOp {
				left.class = ordinary
			}
		default:
		}
		left = a
	}
	if left.class == binaryOp {
		left.class = ordinary
	}
}
