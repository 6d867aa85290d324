package typeset

import (
	"strings"
	"unicode"
)

// The characters that Unicode can raise and lower, each under its plain form.
const (
	plainScripts = "0123456789+−=()"
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾"
	subscripts   = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎"
)

// translate returns the character of to that stands where r does in from, or -1.
func translate(r rune, from, to string) rune {
	before, _, found := strings.Cut(from, string(r))
	if !found {
		return -1
	}
	return []rune(to)[len([]rune(before))]
}

// scriptCharacter returns the plain form of a character such as ⁻, and the 2 that stands at its height.
func scriptCharacter(r rune) (plain, two rune, ok bool) {
	if r < '²' || r > '₎' {
		return 0, 0, false
	}
	if plain = translate(r, superscripts, plainScripts); plain > 0 {
		return plain, '²', true
	}
	plain = translate(r, subscripts, plainScripts)
	return plain, '₂', plain > 0
}

func startsScript(r rune) bool {
	_, _, typed := scriptCharacter(r)
	return typed || r == '^' || r == '_' || primes(r) > 0
}

// primes returns how many primes a character is.
func primes(r rune) int {
	switch r {
	case '\'', '’', '′':
		return 1
	case '″':
		return 2
	case '‴':
		return 3
	}
	return 0
}

// scripts reads any superscript, subscript and primes that follow an atom, and attaches them.
func (p *parser) scripts(a atom, c context) atom {
	if a.class == glue {
		return a
	}
	var sup, sub *box
	for {
		t := p.peekMaths()
		switch {
		case t.name == "limits" || t.name == "nolimits":
			a.limits = p.next().name == "limits"
		case t.r == '^':
			sup = p.script(sup, "superscript", c.superscript())
		case t.r == '_':
			sub = p.script(sub, "subscript", c.subscript())
		case startsScript(t.r):
			p.spellScript()
		case sup == nil && sub == nil:
			return a
		case a.limits:
			return atom{box: p.stacked(a, sup, sub, c), class: a.class}
		default:
			return atom{box: p.scripted(a, sup, sub, c), class: a.class}
		}
	}
}

func (p *parser) script(earlier *box, kind string, c context) *box {
	t := p.next()
	if earlier != nil {
		p.fail(errorf("double %s", kind).Hintf("group with braces, as in x%[1]s{a%[1]sb}", t))
	}
	b := p.argument(t, c).boxed()
	return &b
}

// spellScript rewrites the primes, or the characters such as ⁻², that come next as ^{…} or _{…}.
func (p *parser) spellScript() {
	tokens := []token{{r: '^'}, {r: '{'}}
	for primes(p.peek().r) > 0 {
		for range primes(p.next().r) {
			tokens = append(tokens, token{name: "prime"})
		}
	}
	height := '²'
	if len(tokens) > 2 && p.take('^') {
		tokens = append(tokens, p.rawArgument(tokens[0])...)
	} else if _, two, _ := scriptCharacter(p.peek().r); len(tokens) == 2 && two == '₂' {
		tokens[0].r, height = '_', two
	}
	for {
		plain, two, ok := scriptCharacter(p.peek().r)
		if !ok || two != height {
			break
		}
		p.next()
		tokens = append(tokens, token{r: plain})
	}
	p.push(append(tokens, token{r: '}'})...)
}

// TeX's parameters, as parts of the font size (The TeXbook, appendix G).
const (
	axisHeight    = 250 * milli
	xHeight       = 450 * milli
	ruleThickness = 46 * milli
	scriptSpace   = 50 * milli
)

// scripted sets scripts beside an atom, by rule 18 of appendix G. Either may be nil.
func (p *parser) scripted(a atom, sup, sub *box, c context) box {
	size, small := p.size(c), p.size(c.superscript())
	var up, down length
	if a.char == nil {
		up, down = a.height-small.times(386*milli), a.depth+small.times(50*milli)
	}
	if sup != nil {
		least := 363 * milli
		if c.cramped {
			least = 289 * milli
		} else if c.level == displayLevel {
			least = 413 * milli
		}
		up = max(up, size.times(least), sup.depth+size.times(xHeight)/4)
	}
	switch {
	case sup == nil:
		down = max(down, size.times(150*milli), sub.height-size.times(xHeight)*4/5)
	case sub != nil:
		down = max(down, size.times(247*milli), 4*size.times(ruleThickness)-(up-sup.depth)+sub.height)
		if lift := size.times(xHeight)*4/5 - (up - sup.depth); lift > 0 {
			up, down = up+lift, down-lift
		}
	}
	b := a.box
	if sub != nil {
		b.put(*sub, a.width, -down)
		b.width = a.width + sub.width
	}
	if sup != nil {
		b.put(*sup, a.width+a.italic, up)
		b.width = max(b.width, a.width+a.italic+sup.width)
	}
	b.width += scriptSpace
	b.text = readScripts(a.text, sup, sub)
	return b
}

// stacked sets scripts above and below an atom, by rule 13a. Either may be nil.
func (p *parser) stacked(a atom, above, below *box, c context) box {
	size := p.size(c)
	b := box{width: a.width + a.italic, text: readScripts(a.text, above, below)}
	for _, limit := range []*box{above, below} {
		if limit != nil {
			b.width = max(b.width, limit.width)
		}
	}
	b.centre(a.boxed(), 0)
	if above != nil {
		b.centre(*above, a.height+max(size.times(111*milli)+above.depth, size.times(200*milli)))
	}
	if below != nil {
		b.centre(*below, -a.depth-max(size.times(167*milli)+below.height, size.times(600*milli)))
	}
	return b
}

// readScripts returns how scripts read: x₁², or x_i^(n+1) where Unicode has no small letters.
func readScripts(text string, sup, sub *box) string {
	read := func(script *box, sign, small string) string {
		switch {
		case script == nil:
			return ""
		case strings.Trim(script.text, plainScripts) == "":
			return strings.Map(func(r rune) rune { return translate(r, plainScripts, small) }, script.text)
		case sign == "^" && script.text == "∘":
			return "°"
		case sign == "^" && strings.Trim(script.text, "′∗†") == "":
			return script.text
		}
		return sign + bracketed(script.text)
	}
	return text + read(sub, "_", subscripts) + read(sup, "^", superscripts)
}

// bracketed returns text in brackets, unless it is one character, word or number.
func bracketed(text string) string {
	word := !strings.ContainsFunc(text, func(r rune) bool { return !unicode.In(r, unicode.L, unicode.M, unicode.No) })
	number := strings.Trim(text, "0123456789.") == ""
	enclosed := strings.LastIndexByte(text, '(') == 0 && strings.IndexByte(text, ')') == len(text)-1
	if word || number || enclosed || len([]rune(text)) == 1 {
		return text
	}
	return "(" + text + ")"
}
