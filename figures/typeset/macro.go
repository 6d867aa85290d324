package typeset

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/diag"
)

// A macro stands for other tokens.
type macro struct {
	body      []token
	arguments int
}

// standardMacros are the commands that are defined by others.
var standardMacros = sync.OnceValue(func() map[string]macro {
	macros, err := parseMacros(map[string]string{
		"iff": `\;\Longleftrightarrow\;`, "implies": `\;\Longrightarrow\;`, "impliedby": `\;\Longleftarrow\;`,
		"bmod": `\mathbin{\mkern1mu\mathrm{mod}\mkern1mu}`, "mod": `\mkern12mu\mathrm{mod}\,\,`, "pmod": `\mkern8mu(\mathrm{mod}\mkern6mu#1)`,
		"argmin": `\operatorname*{arg\,min}`, "argmax": `\operatorname*{arg\,max}`,
		"liminf": `\operatorname*{lim\,inf}`, "limsup": `\operatorname*{lim\,sup}`,
		"stackrel": `\mathrel{\overset{#1}{#2}}`, "nicefrac": `{}^{#1}\!/\!{}_{#2}`,
		"colon": `\mkern2mu{:}\mkern6mu`, "coloneqq": `\mathrel{:=}`, "eqqcolon": `\mathrel{=:}`,
		"lVert": `\mathopen\|`, "rVert": `\mathclose\|`, "lvert": `\mathopen|`, "rvert": `\mathclose|`,
		"textcelsius": "°C", "xspace": "", "relax": "", "protect": "", "/": "",
	})
	if err != nil {
		panic("typeset: " + err.Error())
	}
	return macros
})

func parseMacros(bodies map[string]string) (map[string]macro, error) {
	macros := make(map[string]macro, len(bodies))
	var mistakes diag.List
	for _, key := range slices.Sorted(maps.Keys(bodies)) {
		name := strings.TrimPrefix(key, `\`)
		if t, n := firstToken(`\` + name); t.name == "" || n != 1+len(name) {
			mistakes.Add(errorf("a macro cannot be called %q", key).Hintf("as in TeX, a name is made of the letters a–z and A–Z"))
			continue
		}
		m, err := parseMacro(bodies[key])
		for _, e := range diag.All(err) {
			mistakes.Add(errorf(`the macro \%s: %s`, name, e.Message).Hintf("%s", e.Hint))
		}
		macros[name] = m
	}
	return macros, mistakes.Err()
}

func parseMacro(body string) (m macro, err error) {
	if body, err = clean(body); err != nil {
		return m, err
	}
	if m.body, err = tokenize(body); err != nil {
		return m, err
	}
	depth := 0
	for i, t := range m.body {
		m.arguments = max(m.arguments, m.parameter(i))
		switch {
		case t.r == '{' && depth >= 0:
			depth++
		case t.r == '}':
			depth--
		}
	}
	if depth != 0 {
		return m, errorf("its braces do not match")
	}
	return m, nil
}

// parameter returns n if #n starts at the body's ith token, or else 0.
func (m macro) parameter(i int) int {
	if m.body[i].r == '#' && i+1 < len(m.body) && isDigit(m.body[i+1].r) {
		return int(m.body[i+1].r - '0')
	}
	return 0
}

// expand reads the arguments of t and returns what it stands for, if it is a macro.
func (p *parser) expand(t token) (tokens []token, ok bool) {
	if t.name == "" {
		return nil, false
	}
	m, ok := p.macros[t.name]
	if !ok {
		if m, ok = standardMacros()[t.name]; !ok {
			return nil, false
		}
	}
	arguments := make([][]token, m.arguments)
	for i := range arguments {
		arguments[i] = p.rawArgument(t)
	}
	for i := 0; i < len(m.body); i++ {
		part := m.body[i : i+1]
		if n := m.parameter(i); n > 0 {
			part = arguments[n-1]
			i++
		}
		if p.produced += max(len(part), 1); p.produced > MaxTokens {
			p.fail(errorf("%s expands to more than %d tokens", t, MaxTokens).Hintf("does a macro use itself?"))
			break
		}
		tokens = append(tokens, part...)
	}
	return tokens, true
}

// unknown fails on a command that means nothing here.
func (p *parser) unknown(t token, inMaths bool) {
	err := errorf("unknown macro %s", t)
	switch {
	case !inMaths && isMathsCommand(t.name):
		p.fail(errorf("%s works only in maths", t).Hintf("put it between two dollars"))
	case !inMaths && p.declare(t.name, &context{}):
		p.fail(errorf("%s works only in maths", t).Hintf(`in text, write \textbf{…}, \textit{…} or the like`))
	case inMaths && isTextCommand(t.name):
		p.fail(errorf("%s does not work in maths", t).Hintf("close the maths with a dollar before it"))
	case t.name == "begin":
		p.fail(errorf(`a label cannot hold an environment such as \begin{…}`))
	case t.name == "over" || t.name == "choose":
		p.fail(err.Hintf(`write \frac{a}{b} or \binom{a}{b}`))
	case t.name == "n":
		p.fail(err.Hintf(`to break the line, write \\`))
	default:
		// Suggest would list hundreds of choices where none is near, and would double the backslash.
		names := p.commandNames()
		otherInitial := func(name string) bool { return name[0] != t.name[0] }
		names = append(slices.DeleteFunc(slices.Clone(names), otherInitial), names...) // \gama is nearer \gamma than \Gamma
		near := errorf("").Suggest(t.name, names).Hint
		if name, ok := strings.CutPrefix(near, `did you mean "`); ok {
			p.fail(err.Hintf(`did you mean \%s?`, strings.TrimSuffix(name, `"?`)))
		} else {
			p.fail(err.Hintf(`define it among the macros in refig.toml; for a backslash, write \textbackslash`))
		}
	}
}

// commandNames returns the user's macros and then every other command that is a word.
func (p *parser) commandNames() []string {
	names := slices.Concat(
		slices.Sorted(maps.Keys(p.macros)), slices.Sorted(maps.Keys(symbols().byName)),
		slices.Sorted(maps.Keys(commands())), slices.Sorted(maps.Keys(standardMacros())),
		slices.Sorted(maps.Keys(textSymbols())), slices.Sorted(maps.Keys(spaces())),
	)
	return slices.DeleteFunc(names, func(name string) bool { return leadingLetters(name) == "" })
}
