package formula

import (
	"math"
	"slices"
	"strings"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/table"
)

// A scope is where a node is evaluated: once for each row of a table, or for each group.
type scope struct {
	formula  *Formula
	table    *table.Table
	groups   *Grouping
	perGroup bool
	size     int
	skipped  *rowSet

	// unused, if set, reports the places whose value a condition will discard. A fault there,
	// such as an overflow, is no error.
	unused func(i int) bool
}

func (f *Formula) run(s scope) (Result, error) {
	if err := f.checkNames(s.table); err != nil {
		return Result{}, err
	}
	s.formula, s.skipped = f, &rowSet{size: s.table.Len()}
	result, err := s.eval(f.root)
	if err != nil {
		return Result{}, err
	}
	column := result.spread(s.size)
	if result.constant || !f.root.isName() {
		column = column.Renamed(strings.TrimSpace(f.text))
	}
	return Result{Column: column, Skipped: s.skipped.count}, nil
}

var constants = map[string]float64{"pi": math.Pi, "inf": math.Inf(1)}

// resolve finds what a name means. A column in another letter case comes last.
func (f *Formula) resolve(n *node, t *table.Table) (operand, bool) {
	column := t.Column(n.name)
	if n.op == opName && (column == nil || column.Name != n.name) {
		if value, ok := f.vars[n.name]; ok {
			return constant(n, value), true
		}
		if value, ok := constants[n.name]; ok {
			return constant(n, table.NumberValue(value)), true
		}
	}
	return operand{Column: column, node: n}, column != nil
}

// checkNames reports all the unknown names at once.
func (f *Formula) checkNames(t *table.Table) error {
	const mostReported = 10
	var mistakes diag.List
	besideText := map[*node]bool{}
	for n := range f.root.all {
		if n.op == "==" || n.op == "!=" || n.op == "in" || textTests[n.op] != nil {
			if left, ok := f.resolve(n.args[0], t); ok && n.args[0].isName() && left.Type == table.Text {
				for _, arg := range n.args[1:] {
					besideText[arg] = true
				}
			}
		}
		if _, ok := f.resolve(n, t); n.isName() && !ok && len(mistakes) < mostReported {
			mistakes.Add(f.unknown(n, t, besideText[n]))
		}
	}
	return mistakes.Err()
}

func (f *Formula) unknown(n *node, t *table.Table, besideText bool) *diag.Error {
	if len(t.Columns) == 0 && n.op == opName {
		return errorf("there is no var %q", n.name).Suggest(n.name, f.varNames)
	}
	err := errorf("there is no column %q", n.name)
	if n.op == opColumn {
		return err.Suggest(n.name, t.Names())
	}
	for _, name := range t.Names() {
		if name != n.name && strings.Contains(name, n.name) && strings.Contains(f.text, name) && !slices.Contains(f.Names(), name) {
			return err.Hintf("for the column %q, write col(%[1]q)", name)
		}
	}
	switch lower := strings.ToLower(n.name); {
	case lower == "true" || lower == "false":
		return err.Hintf("write %s", lower)
	case besideText:
		return err.Hintf("if it is text, put it in quotes: %q", n.name)
	case lower == "na" || lower == "nan" || lower == "null" || lower == "none":
		return err.Hintf("a missing value is nil, and is_missing(x) tests for one")
	}
	return err.Suggest(n.name, append(t.Names(), f.varNames...))
}

func (s scope) eval(n *node) (operand, error) {
	switch {
	case n.op == opLiteral:
		return constant(n, n.value), nil
	case n.isName():
		return s.read(n)
	case n.isSummary():
		return s.summarize(n)
	}
	c := &call{node: n, size: 1, constant: true}
	for i, arg := range n.args {
		value, err := s.guard(n, i, c.args).eval(arg)
		if err != nil {
			return operand{}, err
		}
		c.args = append(c.args, value)
		if !value.constant {
			c.size, c.constant, c.unused = s.size, false, s.unused
		}
	}
	apply, ok := operators[n.op]
	if !ok {
		apply = functions[n.op].apply
	}
	column, err := apply(c)
	if err == nil {
		err = c.fault
	}
	return operand{Column: column, node: n, constant: c.constant}, err
}

// guard returns the scope of n's argument i, given the arguments before it.
func (s scope) guard(n *node, i int, before []operand) scope {
	if i == 0 || n.op != "&&" && n.op != "||" && n.op != opChoose || before[0].Type != table.Bool {
		return s
	}
	outer, test, decisive := s.unused, before[0], truth(n.op == "||" || i == 2)
	s.unused = func(place int) bool {
		t := test.Ints[place&test.mask()]
		return t == decisive || t == table.MissingInt || outer != nil && outer(place)
	}
	return s
}

func (s scope) read(n *node) (operand, error) {
	found, _ := s.formula.resolve(n, s.table)
	isSummary := s.groups != nil && slices.Contains(s.groups.Summaries, found.Column)
	switch {
	case found.constant || isSummary == s.perGroup:
	case isSummary:
		found.Column = s.groups.toRows(found.Column)
	case slices.Contains(s.groups.Keys, found.Column):
		found.Column = found.Take(s.groups.First)
	default:
		return operand{}, errorf("%s has a value for each row, and a summary needs one for them all", n).
			Hintf("summarize it, as in mean(%s) or first(%[1]s)", n)
	}
	return found, nil
}
