package group

import (
	"math"
	"math/bits"

	"github.com/refig/refig/figures/table"
)

func labelColumn(c *table.Column) Labels {
	of := make([]int32, c.Len())
	switch c.Type {
	case table.Text:
		return labelSparse(of, func(row int) (string, uint64) { return c.Texts[row], digest(c.Texts[row]) })
	case table.Number:
		return labelWords(of, func(row int) uint64 { return floatKey(c.Floats[row]) })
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
		return labelWords(of, key)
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

// labelSparse labels any keys. Most tables have few, so a small array of recent ones, placed by a
// cheap digest, spares most of the map's look-ups.
func labelSparse[K comparable](of []int32, key func(row int) (key K, digest uint64)) Labels {
	const slotBits, spread = 12, 0x9e3779b97f4a7c15
	type slot struct {
		key    K
		number int32 // the group's, plus 1
	}
	var first []int
	recent, seen := make([]slot, min(1<<slotBits, 1<<bits.Len(uint(len(of))))), map[K]int32{}
	for row := range of {
		k, digest := key(row)
		s := &recent[int(digest*spread>>(64-slotBits))&(len(recent)-1)]
		if s.number == 0 || s.key != k {
			*s = slot{k, seen[k]}
			if s.number == 0 {
				first = append(first, row)
				s.number = int32(len(first))
				seen[k] = s.number
			}
		}
		of[row] = s.number - 1
	}
	return Labels{Of: of, First: first}
}

func labelWords(of []int32, key func(row int) uint64) Labels {
	return labelSparse(of, func(row int) (uint64, uint64) {
		k := key(row)
		return k, k
	})
}

// digest samples a text where labels tend to differ.
func digest(s string) uint64 {
	n := len(s)
	if n == 0 {
		return 0
	}
	return uint64(n) | uint64(s[0])<<8 | uint64(s[n/2])<<16 | uint64(s[max(n-3, 0)])<<24 | uint64(s[max(n-2, 0)])<<32 | uint64(s[n-1])<<40
}
