package formula

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refig/refig/figures/table"
)

// Compare orders two values of one type, or two numbers, exactly: -1, 0 or 1.
// Text is in order of code points. Neither value may be missing.
func Compare(a, b table.Value) int {
	switch {
	case a.Type == table.Text:
		return strings.Compare(a.Text, b.Text)
	case a.Type == table.Number && b.Type == table.Number:
		return cmp.Compare(a.Float, b.Float)
	case a.Type == table.Number:
		return -compareMixed(b.Int, a.Float)
	case b.Type == table.Number:
		return compareMixed(a.Int, b.Float)
	}
	return cmp.Compare(a.Int, b.Int)
}

// compareMixed keeps the digits that n would lose as a float.
func compareMixed(n int64, x float64) int {
	if order := cmp.Compare(float64(n), x); order != 0 {
		return order
	}
	if x >= 1<<63 {
		return -1
	}
	return cmp.Compare(n, int64(x))
}

// unify returns the type that holds all the operands. Beside a date, a fixed text is replaced by its date.
func (c *call) unify(operands []operand) (table.Type, error) {
	if slices.ContainsFunc(operands, func(o operand) bool { return o.Type == table.Time }) {
		for i, o := range operands {
			if o.constant && o.Type == table.Text && !o.isNil() {
				date, err := ParseDate(o.text(0))
				if err != nil {
					return "", err
				}
				operands[i] = constant(o.node, date)
			}
		}
	}
	common := operands[0]
	for _, o := range operands[1:] {
		switch {
		case o.isNil() || o.Type == common.Type && !common.isNil():
		case common.isNil() || o.Type == table.Number && common.Type == table.Integer:
			common = o
		case o.Type != table.Integer || common.Type != table.Number:
			return "", c.mismatch(common, o)
		}
	}
	return common.Type, nil
}

func (c *call) mismatch(a, b operand) error {
	err := errorf("in %s, %s is %s but %s is %s", c.node, a.node, describe(a.Type), b.node, describe(b.Type))
	if b.Type == table.Text {
		a, b = b, a
	}
	switch {
	case a.Type != table.Text:
		return err
	case a.node.op == opLiteral:
		return err.Hintf("a number takes no quotes, and a column is written col(%s)", a.node)
	case b.Type == table.Time:
		return err.Hintf("date(%s) reads text as a date", a.node)
	case b.node.op == opLiteral:
		return err.Hintf("put it in quotes: %q", b.node.value)
	}
	return err.Hintf("convert one with number() or text()")
}

// comparison returns the operator that gives these answers when its left side is less, equal and greater.
func comparison(less, equal, greater bool) operation {
	answers := [3]int64{truth(less), truth(equal), truth(greater)}
	return func(c *call) (*table.Column, error) {
		if _, err := c.unify(c.args); err != nil {
			return nil, err
		}
		a, b := c.args[0], c.args[1]
		return c.ints(table.Bool, func(i int) int64 { return answers[1+Compare(a.at(i), b.at(i))] }), nil
	}
}

// member is x in [a, b], which means x == a || x == b. A nil in the list matches a missing x.
func member(c *call) (*table.Column, error) {
	if _, err := c.unify(c.args); err != nil {
		return nil, err
	}
	x, ifMissing := c.args[0], int64(table.MissingInt)
	var fixed []table.Value
	var varying []operand
	for _, choice := range c.args[1:] {
		switch {
		case choice.isNil():
			ifMissing = 1
		case choice.constant:
			fixed = append(fixed, choice.at(0))
		default:
			varying = append(varying, choice)
		}
	}
	slices.SortFunc(fixed, Compare)
	return &table.Column{Type: table.Bool, Ints: fill(c.size, func(i int) int64 {
		if x.missing(i) {
			return ifMissing
		}
		_, found := slices.BinarySearchFunc(fixed, x.at(i), Compare)
		answer := truth(found)
		for _, choice := range varying {
			if choice.missing(i) {
				answer = connect(1, answer, table.MissingInt)
			} else if Compare(x.at(i), choice.at(i)) == 0 {
				return 1
			}
		}
		return answer
	})}, nil
}
