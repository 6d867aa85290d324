package typeset

import (
	"strings"
	"sync"
)

// A command reads its arguments and sets them.
type command func(p *parser, t token, c context) atom

// commandTable is filled on first use. It cannot be initialised in place, since commands read commands.
var commandTable struct {
	once  sync.Once
	table map[string]command
}

func commands() map[string]command {
	commandTable.once.Do(func() { commandTable.table = newCommands() })
	return commandTable.table
}

func newCommands() map[string]command {
	table := map[string]command{}
	define := func(names string, run command) {
		for name := range strings.FieldsSeq(names) {
			table[name] = run
		}
	}
	define("frac dfrac tfrac cfrac binom dbinom tbinom", (*parser).fraction)
	define("sqrt", (*parser).radical)
	define("left", (*parser).fenced)
	define("big bigl bigr bigm Big Bigl Bigr Bigm bigg biggl biggr biggm Bigg Biggl Biggr Biggm", (*parser).bigDelimiter)
	define("overline underline", (*parser).lined)
	define("overset underset", (*parser).overset)
	define("xrightarrow xleftarrow", (*parser).labelledArrow)
	define("operatorname", (*parser).operatorName)
	define(namesWithLimits+" arccos arcsin arctan arg cos cosh cot coth csc deg dim exp hom ker lg ln log sec sin sinh tan tanh",
		(*parser).function)
	define("not", (*parser).negated)
	define("dots", (*parser).dots)
	define("mkern hspace", (*parser).kern)
	define("phantom hphantom vphantom", (*parser).phantom)
	define("ensuremath", (*parser).argument)
	define("boldsymbol bm pmb", func(p *parser, t token, c context) atom {
		c.boldMath = true
		return p.argument(t, c)
	})
	define(textStyles, func(p *parser, t token, c context) atom {
		c, _ = p.restyle(t.name, c)
		if c.boldMath {
			c.shape |= bold
		}
		return atom{box: p.textArgument(t, c)}
	})
	for names, a := range map[string]alphabet{
		"mathnormal": mathItalic, "mathrm mathup": roman, "mathbf": boldRoman, "mathit": wordItalic, "mathsf": sansSerif,
		"mathtt": typewriter, "mathcal mathscr": calligraphic, "mathbb mathbbm mathds": blackboard, "mathfrak": fraktur,
	} {
		define(names, func(p *parser, t token, c context) atom {
			c.alphabet = a
			letters := p.argument(t, c)
			letters.class, letters.kerned = ordinary, false
			return letters
		})
	}
	for i, name := range strings.Fields("mathord mathop mathbin mathrel mathopen mathclose mathpunct mathinner") {
		define(name, func(p *parser, t token, c context) atom {
			a := p.argument(t, c)
			a.class = class(i)
			a.limits = a.class == operator && c.level == displayLevel
			return a
		})
	}
	for name, mark := range namedRunes(accentNames) {
		define(name, func(p *parser, t token, c context) atom {
			return p.accent(t, accent{mark, strings.HasPrefix(name, "wide") || strings.HasPrefix(name, "over")}, c)
		})
	}
	return table
}

func isMathsCommand(name string) bool {
	_, isSymbol := symbols().byName[name]
	return isSymbol || commands()[name] != nil || name == "right"
}

// command sets the command t with its arguments.
func (p *parser) command(t token, c context) atom {
	if s, ok := symbols().byName[t.name]; ok {
		return p.symbol(s, c)
	}
	if run, ok := commands()[t.name]; ok {
		return run(p, t, c)
	}
	if mu, ok := spaces()[t.name]; ok {
		return atom{box: p.space(mu, c), class: glue}
	}
	if r, ok := textSymbols()[t.name]; ok {
		c.alphabet = roman
		return p.symbol(symbol{r: r}, c)
	}
	// \upmu and its kin are upright.
	if s, ok := symbols().byName[strings.TrimPrefix(t.name, "up")]; ok && hasItalic(s.r) {
		c.alphabet = roman
		return p.symbol(s, c)
	}
	p.unknown(t, true)
	return atom{}
}

// declare applies a command that holds to the end of its group, and reports whether name is one.
func (p *parser) declare(name string, c *context) bool {
	switch name {
	case "displaystyle":
		c.level = displayLevel
	case "textstyle":
		c.level = textLevel
	case "scriptstyle":
		c.level = scriptLevel
	case "scriptscriptstyle":
		c.level = scriptScriptLevel
	case "rm":
		c.alphabet = roman
	case "bf":
		c.alphabet = boldRoman
	case "it":
		c.alphabet = wordItalic
	case "sf":
		c.alphabet = sansSerif
	case "tt":
		c.alphabet = typewriter
	case "cal":
		c.alphabet = calligraphic
	default:
		return false
	}
	return true
}

// dots are on the axis before an operator or a relation, as in amsmath, and otherwise on the baseline.
func (p *parser) dots(_ token, c context) atom {
	next := p.peekMaths()
	s, named := symbols().byName[next.name]
	if !named {
		s = typed(next.r)
	}
	if s.class == binaryOp || s.class == relation {
		return p.symbol(symbol{'⋯', inner}, c)
	}
	return p.symbol(symbol{'…', inner}, c)
}

// negated sets \not and the symbol that it strikes through.
func (p *parser) negated(t token, c context) atom {
	const stroke = '\u0338'
	a := p.argument(t, c)
	text := composed(a.text, stroke)
	if runes := []rune(text); len(runes) == 1 {
		return p.symbol(symbol{runes[0], a.class}, c)
	}
	a.centre(p.symbol(symbol{r: '/'}, c).box, -p.size(c).times(80*milli))
	a.text = text
	return a
}
