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
