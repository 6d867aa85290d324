// Package group finds the rows of a table that share a key.
package group

import (
	"math"

	"github.com/refig/refig/figures/table"
)

// By returns the rows of each distinct combination of the columns' values, in order of first
// appearance. A missing value is a key of its own. With no columns it returns nil.
func By(columns ...*table.Column) [][]int {
	if len(columns) == 0 {
		return nil
	}
	return Label(columns[0].Len(), columns...).Rows()
}

// Labels numbers the groups of a table from 0, in order of first appearance.
type Labels struct {
	Of    []int32 // each row's group
	First []int   // each group's first row
}

// Label groups rows as By does, in less memory. With no columns there is one group;
// if it is empty, its first row is -1.
func Label(rows int, columns ...*table.Column) Labels {
	if len(columns) == 0 {
		return Labels{Of: make([]int32, rows), First: []int{min(0, rows-1)}}
	}
	labels := labelColumn(columns[0])
	for _, c := range columns[1:] {
		labels = labels.cross(labelColumn(c))
	}
	return labels
}

// Len returns the number of groups.
func (l Labels) Len() int { return len(l.First) }

// Rows returns the rows of each group, ascending.
func (l Labels) Rows() [][]int {
	return Split(l, func(row int) (int, bool) { return row, true })
}

// Split returns, for each group, the values of its rows in order, less those for which value
// reports false. The slices share one new array, and the caller may reorder them.
func Split[T any](l Labels, value func(row int) (T, bool)) [][]T {
	next := make([]int, l.Len())
	for _, g := range l.Of {
		next[g]++
	}
	all, parts, start := make([]T, len(l.Of)), make([][]T, l.Len()), 0
	for g, size := range next {
		parts[g], next[g] = all[start:], start
		start += size
	}
	for row, g := range l.Of {
		if v, ok := value(row); ok {
			all[next[g]] = v
			next[g]++
		}
	}
	for g, part := range parts {
		size := next[g] - (len(all) - len(part))
		parts[g] = part[:size:size]
	}
	return parts
}

func labelColumn(c *table.Column) Labels {
	of := make([]int32, c.Len())
	switch c.Type {
	case table.Text:
		return labelSparse(of, func(row int) string { return c.Texts[row] })
	case table.Number:
		return labelSparse(of, func(row int) uint64 { return floatKey(c.Floats[row]) })
	}
	low, high := int64(math.MaxInt64), int64(math.MinInt64)
	for _, n := range c.Ints {
		if n != table.MissingInt {
			low, high = min(low, n), max(high, n)
		}
	}
	// Key 0 is the missing value. The difference may wrap around, and is right as an unsigned number.
	return labelBounded(of, uint64(high-low)+1, func(row int) uint64 {
		if c.Ints[row] == table.MissingInt {
			return 0
		}
		return uint64(c.Ints[row]-low) + 1
	})
}

// floatKey is the same for all NaNs, and for both zeros.
func floatKey(x float64) uint64 {
	switch {
	case x == 0:
		return 0
	case math.IsNaN(x):
		return math.MaxUint64
	}
	return math.Float64bits(x)
}

// cross returns the labels of the pairs, reusing l's memory.
func (l Labels) cross(other Labels) Labels {
	width := uint64(other.Len())
	return labelBounded(l.Of, uint64(l.Len())*width, func(row int) uint64 {
		return uint64(l.Of[row])*width + uint64(other.Of[row])
	})
}

// labelBounded labels keys from 0 to highest, with an array in place of a map if one is small enough.
func labelBounded(of []int32, highest uint64, key func(row int) uint64) Labels {
	if highest > 2*uint64(len(of)) {
		return labelSparse(of, key)
	}
	var first []int
	seen := make([]int32, highest+1) // a group's number plus 1
	for row := range of {
		k := key(row)
		if seen[k] == 0 {
			first = append(first, row)
			seen[k] = int32(len(first))
		}
		of[row] = seen[k] - 1
	}
	return Labels{Of: of, First: first}
}

func labelSparse[K comparable](of []int32, key func(row int) K) Labels {
	var first []int
	seen := map[K]int32{}
	for row := range of {
		k := key(row)
		g, ok := seen[k]
		if !ok {
			g, first = int32(len(first)), append(first, row)
			seen[k] = g
		}
		of[row] = g
	}
	return Labels{Of: of, First: first}
}
