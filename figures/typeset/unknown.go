package typeset

import (
	"maps"
	"slices"

	"github.com/refig/refig/figures/diag"
)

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
		if name := diag.Nearest(t.name, names); name != "" {
			p.fail(err.Hintf(`did you mean \%s?`, name))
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
