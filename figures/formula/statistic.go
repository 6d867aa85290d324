package formula

import (
	"cmp"
	"math"
	"slices"

	"github.com/refig/refig/figures/group"
	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/table"
)

// reduce applies f, which may overwrite them, to each group's values. A group with none gives a missing value.
func (r *reduction) reduce(f func(xs []float64) float64) []float64 {
	x := r.args[0]
	value := func(row int) (float64, bool) { return x.float(row), r.complete(row) }
	if floats := x.Floats; len(floats) == len(r.groups.Of) { // the usual case, made quick
		value = func(row int) (float64, bool) { return floats[row], !math.IsNaN(floats[row]) }
	}
	parts := group.Split(r.groups, value)
	return fill(r.size, func(g int) float64 {
		if len(parts[g]) == 0 {
			return math.NaN()
		}
		return f(parts[g])
	})
}

// statistic makes a summary of numbers.
func statistic(f func(xs []float64) float64) func(*reduction) (*table.Column, error) {
	return func(r *reduction) (*table.Column, error) {
		if err := r.wantNumbers(r.args[0]); err != nil {
			return nil, err
		}
		return calculated(r.reduce(f)), nil
	}
}

// centre makes a summary that lies among its values, and so suits dates as well as numbers.
func centre(f func(xs []float64) float64) func(*reduction) (*table.Column, error) {
	return func(r *reduction) (*table.Column, error) {
		if r.args[0].Type == table.Time {
			return dates(r.reduce(f)), nil
		}
		return statistic(f)(r)
	}
}

func dates(micros []float64) *table.Column {
	return &table.Column{Type: table.Time, Ints: fill(len(micros), func(i int) int64 {
		if math.IsNaN(micros[i]) {
			return table.MissingInt
		}
		return int64(math.Round(micros[i]))
	})}
}

func mean(xs []float64) float64 { return portable.Sum(xs) / float64(len(xs)) }

// variance divides by n − 1. Measuring from the first value makes it exactly 0 when all are equal.
func variance(xs []float64) float64 {
	origin := xs[0]
	for i := range xs {
		xs[i] -= origin
	}
	middle := mean(xs)
	for i, x := range xs {
		xs[i] = (x - middle) * (x - middle)
	}
	return portable.Sum(xs) / float64(len(xs)-1)
}

func quantile(r *reduction) (*table.Column, error) {
	p := r.args[1]
	if !p.constant || !p.Type.Numeric() || !(p.float(0) >= 0 && p.float(0) <= 1) {
		return nil, errorf("%s needs a fixed fraction from 0 to 1", r.node).Hintf("the 90th percentile is quantile(%s, 0.9)", r.args[0].node)
	}
	return centre(func(xs []float64) float64 { return portable.Quantile(xs, p.float(0)) })(r)
}

// A point is a row of a curve, with the level that the curve is to reach there.
type point struct{ x, y, level float64 }

// crossings finds where each group's curve, in order of x, first touches or passes its level.
// Between two points on opposite sides, it asks interpolate.
func (r *reduction) crossings(interpolate func(a, b point) float64) []float64 {
	curves := group.Split(r.groups, func(row int) (point, bool) {
		return point{r.args[0].float(row), r.args[1].float(row), r.args[2].float(row)}, r.complete(row)
	})
	return fill(r.size, func(g int) float64 {
		curve := curves[g]
		slices.SortStableFunc(curve, func(a, b point) int { return cmp.Compare(a.x, b.x) })
		for i, p := range curve {
			if p.y == p.level {
				return p.x
			}
			if (p.y < p.level) != (curve[0].y < curve[0].level) {
				return interpolate(curve[i-1], p)
			}
		}
		return math.NaN()
	})
}

func interpolateLinearly(a, b point) float64 {
	before, after := a.y-a.level, b.y-b.level
	if math.IsInf(before, 0) {
		return b.x
	}
	return a.x + float64(before/(before-after)*(b.x-a.x))
}

func crossing(r *reduction) (*table.Column, error) {
	if err := r.wantNumbers(r.args[1:]...); err != nil {
		return nil, err
	}
	if r.args[0].Type == table.Time {
		return dates(r.crossings(interpolateLinearly)), nil
	}
	if err := r.wantNumbers(r.args[0]); err != nil {
		return nil, err
	}
	return calculated(r.crossings(interpolateLinearly)), nil
}

// logCrossing interpolates along a straight line on log-log axes.
func logCrossing(r *reduction) (*table.Column, error) {
	if err := r.wantNumbers(r.args...); err != nil {
		return nil, err
	}
	logarithm := func(p point) point {
		if min(p.x, p.y, p.level) <= 0 {
			r.fault = errorf("%s crosses beside a value that is not positive", r.node).Hintf("crossing interpolates without logarithms")
		}
		return point{portable.Log(p.x), portable.Log(p.y), portable.Log(p.level)}
	}
	found := r.crossings(func(a, b point) float64 { return portable.Exp(interpolateLinearly(logarithm(a), logarithm(b))) })
	return calculated(found), r.fault
}
