package formula

import (
	"math"

	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/table"
)

// Each operation is a loop of its own over stored values, so no CPU can fuse a product with a sum.

func unary(f func(x float64) float64) operation {
	return func(c *call) (*table.Column, error) {
		x := c.args[0]
		if err := c.wantNumbers(x); err != nil {
			return nil, err
		}
		return calculated(fill(c.size, func(i int) float64 { return f(x.float(i)) })), nil
	}
}

func binary(f func(x, y float64) float64) operation {
	return func(c *call) (*table.Column, error) {
		if err := c.wantNumbers(c.args...); err != nil {
			return nil, err
		}
		a, b := c.args[0], c.args[1]
		return calculated(fill(c.size, func(i int) float64 {
			x, y := a.float(i), b.float(i)
			if math.IsNaN(x) || math.IsNaN(y) { // even for 1 ^ y and x ^ 0
				return math.NaN()
			}
			return f(x, y)
		})), nil
	}
}

// arithmetic applies whole to integers, and real to any other numbers. Whole reports false on overflow.
func (c *call) arithmetic(whole func(m, n int64) (int64, bool), real func(x, y float64) float64) (*table.Column, error) {
	a, b := c.args[0], c.args[1]
	if !a.isWhole() || !b.isWhole() {
		return binary(real)(c)
	}
	return c.ints(table.Integer, func(i int) int64 {
		result, ok := whole(a.int(i), b.int(i))
		if !ok && c.fails(i) {
			c.fault = overflow(c.node, a.node)
		}
		return result
	}), nil
}

func overflow(result, part *node) error {
	return errorf("%s overflows a 64-bit integer", result).Hintf("write number(%s) to calculate in floating point", part)
}

func addIntegers(m, n int64) (int64, bool) {
	sum := m + n
	return sum, (sum > m) == (n > 0) && sum != table.MissingInt
}

func add(c *call) (*table.Column, error) {
	switch a, b := c.args[0], c.args[1]; {
	case a.Type == table.Text || b.Type == table.Text:
		return concatenate(c)
	case a.Type == table.Time:
		return c.addDays(a, b, 1)
	case b.Type == table.Time:
		return c.addDays(b, a, 1)
	}
	return c.arithmetic(addIntegers, func(x, y float64) float64 { return x + y })
}

func subtract(c *call) (*table.Column, error) {
	switch a, b := c.args[0], c.args[1]; {
	case a.Type == table.Time && b.Type.Numeric():
		return c.addDays(a, b, -1)
	case a.Type == table.Time || b.Type == table.Time:
		return daysBetween(c)
	}
	return c.arithmetic(
		func(m, n int64) (int64, bool) { return addIntegers(m, -n) },
		func(x, y float64) float64 { return x - y })
}

func multiply(c *call) (*table.Column, error) {
	return c.arithmetic(
		func(m, n int64) (int64, bool) {
			product := m * n
			return product, n == 0 || product != table.MissingInt && product/n == m
		},
		func(x, y float64) float64 { return x * y })
}

// remainder has the sign of the divisor, as in Python and R, and is missing if that is zero.
func remainder(c *call) (*table.Column, error) {
	return c.arithmetic(
		func(m, n int64) (int64, bool) {
			if n == 0 {
				return table.MissingInt, true
			}
			return withSignOf(n, m%n), true
		},
		func(x, y float64) float64 { return withSignOf(y, math.Mod(x, y)) })
}

func withSignOf[T int64 | float64](divisor, rest T) T {
	if rest != 0 && (rest < 0) != (divisor < 0) {
		return rest + divisor
	}
	return rest
}

func keepingIntegers(whole func(n int64) int64, real func(x float64) float64) operation {
	return func(c *call) (*table.Column, error) {
		if x := c.args[0]; x.isWhole() {
			return c.ints(table.Integer, func(i int) int64 { return whole(x.int(i)) }), nil
		}
		return unary(real)(c)
	}
}

func same(n int64) int64 { return n }

func negate(c *call) (*table.Column, error) {
	return keepingIntegers(func(n int64) int64 { return -n }, func(x float64) float64 { return -x })(c)
}

// round follows NumPy: a tie goes to the even neighbour.
func round(c *call) (*table.Column, error) {
	if len(c.args) == 1 {
		return keepingIntegers(same, math.RoundToEven)(c)
	}
	if decimals := c.args[1]; decimals.Type != table.Integer {
		return nil, errorf("%s needs a whole number of decimals, but has %s", c.node, decimals.node)
	}
	return binary(func(x, decimals float64) float64 {
		const mostDecimals, allWhole = 308, 1 << 52
		scale := portable.Pow10(int(min(math.Abs(decimals), mostDecimals)))
		switch {
		case decimals < 0:
			return math.RoundToEven(x/scale) * scale
		case math.Abs(x*scale) >= allWhole:
			return x
		}
		return math.RoundToEven(x*scale) / scale
	})(c)
}

func asin(x float64) float64 { return portable.Atan2(x, math.Sqrt((1-x)*(1+x))) }
func acos(x float64) float64 { return portable.Atan2(math.Sqrt((1-x)*(1+x)), x) }
