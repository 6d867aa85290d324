package typeset

import "sync"

// textSymbols are the commands that stand for a character in text. They work in maths too.
var textSymbols = sync.OnceValue(func() map[string]rune {
	return namedRunes(`$ $ % % & & # # _ _ { { } } textbackslash \ textasciitilde ~ textasciicircum ^ textunderscore _
		textless < textgreater > textbar | textdollar $ textendash – textemdash — textminus − texttimes × textpm ±
		textdegree ° degree ° textmu µ micro µ textperthousand ‰ permil ‰ textbullet • textperiodcentered ·
		ldots … dots … dag † ddag ‡ S § P ¶ copyright © textregistered ® texttrademark ™ pounds £ euro € checkmark ✓
		AA Å aa å AE Æ ae æ OE Œ oe œ O Ø o ø L Ł l ł ss ß i ı`)
})

// textAccents are the commands such as \'e, with their combining marks.
var textAccents = sync.OnceValue(func() map[string]rune {
	return namedRunes("` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c c \u0327")
})

// restyle returns the context of the argument of a command such as \textbf, if name is one.
func (p *parser) restyle(name string, c context) (context, bool) {
	switch name {
	case "text", "mbox", "hbox":
	case "textnormal":
		c.family, c.shape, c.smallCaps = p.family, upright, false
	case "textrm":
		c.family = p.family
	case "textsf":
		c.family = p.sansFamily()
	case "texttt":
		c.family = monoFamily
	case "textbf":
		c.shape |= bold
	case "textit", "textsl":
		c.shape |= italic
	case "textup":
		c.shape &^= italic
	case "emph":
		c.shape ^= italic
	case "textsc":
		c.smallCaps = true
	default:
		return c, false
	}
	return c, true
}

// textStyles names the commands of restyle.
const textStyles = "text mbox hbox textnormal textrm textsf texttt textbf textit textsl textup emph textsc"

func (p *parser) sansFamily() *family {
	if p.sans {
		return p.family
	}
	return sansFamily
}

// isTextCommand reports whether a command that maths does not know works in text.
func isTextCommand(name string) bool {
	return textAccents()[name] != 0 || name == `\` || name == "newline" || name == "(" ||
		name == "textsuperscript" || name == "textsubscript"
}

// textCommand sets the command t, with its arguments, at the end of a line.
func (p *parser) textCommand(line *run, t token, c context) {
	if tokens, ok := p.expand(t); ok {
		p.skipEmptyGroup()
		p.push(tokens...)
		return
	}
	if inner, ok := p.restyle(t.name, c); ok {
		line.append(p.textArgument(t, inner))
		return
	}
	if mark, ok := textAccents()[t.name]; ok {
		letter := p.textArgument(t, c).text
		if letter == "ı" {
			letter = "i"
		}
		if letter == "" { // \~{} and \^{}
			letter = t.name
		} else {
			letter = composed(letter, mark)
		}
		for _, r := range letter {
			p.character(line, r, c)
		}
		return
	}
	switch r, mu := textSymbols()[t.name], spaces()[t.name]; {
	case t.name == " ":
		p.character(line, ' ', c)
	case r != 0:
		p.character(line, r, c)
		p.endWord(t)
	case mu != 0:
		line.append(p.space(mu, c))
		p.endWord(t)
	case t.name == "hspace":
		line.append(p.kern(t, c).box)
	case t.name == "(":
		line.append(p.formula(c, token{name: ")"}, `\(`))
	case t.name == "ensuremath":
		p.push(append(p.rawArgument(t), token{r: '}'})...)
		line.append(p.formula(c, token{r: '}'}, "{"))
	case t.name == "textsuperscript":
		b := p.textArgument(t, c.superscript())
		line.append(p.scripted(atom{}, &b, nil, c))
	case t.name == "textsubscript":
		b := p.textArgument(t, c.subscript())
		line.append(p.scripted(atom{}, nil, &b, c))
	case t.name == "underline":
		line.append(p.underlined(p.textArgument(t, c), c))
	case t.name == `\` || t.name == "newline":
		p.fail(errorf("a line cannot break inside braces").Hintf("close them before %s", t))
	default:
		p.unknown(t, false)
	}
}

// endWord drops the spaces or the {} that end a command made of letters, as TeX does.
func (p *parser) endWord(t token) {
	if isLetter(rune(t.name[0])) {
		for p.peek().r == ' ' {
			p.next()
		}
		p.skipEmptyGroup()
	}
}

func (p *parser) skipEmptyGroup() {
	if p.take('{') && !p.take('}') {
		p.push(token{r: '{'})
	}
}
