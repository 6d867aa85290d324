package formula

import (
	"math"

	"github.com/refig/refig/figures/table"
)

// An operand is the value of a node: a column, or a constant held as a column of one cell.
type operand struct {
	*table.Column
	node     *node
	constant bool
}

func constant(n *node, v table.Value) operand {
	if v.Type == "" {
		v = table.NumberValue(math.NaN())
	}
	column := &table.Column{Type: v.Type}
	column.Append(v)
	return operand{Column: column, node: n, constant: true}
}

// mask lets one loop serve columns and constants: the cell for place i is at i & mask.
func (o operand) mask() int {
	if o.constant {
		return 0
	}
	return -1
}

func (o operand) at(i int) table.Value { return o.Value(i & o.mask()) }

// isNil reports whether o is a fixed missing value, which suits any type.
func (o operand) isNil() bool { return o.constant && o.Value(0).Missing() }

// isWhole reports whether o counts as an integer in arithmetic, as true and false do.
func (o operand) isWhole() bool { return o.Type == table.Integer || o.Type == table.Bool }

// spread returns o as a column of the given size.
func (o operand) spread(size int) *table.Column {
	if !o.constant {
		return o.Column
	}
	return o.Take(make([]int, size))
}

// A call is an operator or a function with its arguments evaluated.
type call struct {
	node     *node
	args     []operand
	size     int // of the result
	constant bool
	unused   func(i int) bool // as in a scope
	fault    error            // the first that the data caused
}

// fails reports whether a fault at place i is the one to report.
func (c *call) fails(i int) bool { return c.fault == nil && (c.unused == nil || !c.unused(i)) }

// wantNumbers checks that each operand can stand in arithmetic.
func (c *call) wantNumbers(operands ...operand) error {
	for _, o := range operands {
		if o.Type == table.Number || o.isWhole() {
			continue
		}
		err := errorf("%s needs a number, but %s is %s", c.node, o.node, describe(o.Type))
		if o.node.op == opLiteral {
			return err.Hintf("for a column, write col(%s)", o.node)
		}
		if o.Type == table.Text {
			return err.Hintf("number(%s) reads text as a number", o.node)
		}
		return err
	}
	return nil
}

// want checks that each operand has the given type.
func (c *call) want(t table.Type, operands ...operand) error {
	for _, o := range operands {
		if o.Type != t {
			return errorf("%s needs %s, but %s is %s", c.node, describe(t), o.node, describe(o.Type))
		}
	}
	return nil
}

// fill returns the result of f at each place.
func fill[T any](size int, f func(i int) T) []T {
	values := make([]T, size)
	for i := range values {
		values[i] = f(i)
	}
	return values
}

func calculated(values []float64) *table.Column {
	return &table.Column{Type: table.Number, Floats: values, Computed: true}
}

// ints returns the column whose cell is f of the operands' cells, or missing where one of those is.
// The type is any that is held in Ints.
func (c *call) ints(t table.Type, f func(i int) int64) *table.Column {
	cells := make([]int64, c.size)
	c.markMissing(cells)
	for i, cell := range cells {
		if cell != table.MissingInt {
			cells[i] = f(i)
		}
	}
	return &table.Column{Type: t, Ints: cells}
}

func (c *call) markMissing(cells []int64) {
	for _, arg := range c.args {
		arg.eachMissing(c.size, func(i int) { cells[i] = table.MissingInt })
	}
}

// eachMissing visits the places where o is missing. It is much faster than asking at each.
func (o operand) eachMissing(size int, visit func(i int)) {
	if o.isNil() {
		for i := range size {
			visit(i)
		}
		return
	}
	for i, x := range o.Floats {
		if math.IsNaN(x) {
			visit(i)
		}
	}
	for i, n := range o.Ints {
		if n == table.MissingInt {
			visit(i)
		}
	}
	for i, text := range o.Texts {
		if text == "" {
			visit(i)
		}
	}
}

func (o operand) missing(i int) bool {
	switch i &= o.mask(); o.Type {
	case table.Number:
		return math.IsNaN(o.Floats[i])
	case table.Text:
		return o.Texts[i] == ""
	}
	return o.Ints[i] == table.MissingInt
}

func (o operand) int(i int) int64   { return o.Ints[i&o.mask()] }
func (o operand) text(i int) string { return o.Texts[i&o.mask()] }

// float returns a cell that is not text as a float.
func (o operand) float(i int) float64 {
	if i &= o.mask(); o.Type == table.Number {
		return o.Floats[i]
	}
	if o.Ints[i] == table.MissingInt {
		return math.NaN()
	}
	return float64(o.Ints[i])
}

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}
