package diff

import (
	"hash/maphash"
	"math"

	"github.com/refig/refig/figures/table"
)

// align returns the old row behind each new one, or -1. A sidecar declares no key, so rows are matched by position,
// by the first few columns, or by all: whichever leaves the fewest cells changed. It also returns how many columns that took.
func align(pairs []pair, oldRows, newRows int) (best []int, keys int) {
	const mostKeys = 4
	old, now := make([]uint64, oldRows), make([]uint64, newRows) // the hash of each row's first k cells
	seed := maphash.MakeSeed()
	least := math.MaxInt
	for k := 0; k <= len(pairs) && least > 0; k++ {
		if k > 0 {
			mix(seed, old, pairs[k-1].old)
			mix(seed, now, pairs[k-1].now)
		}
		if k < len(pairs) && (k > mostKeys || k == 0 && oldRows != newRows) { // once rows come and go, positions mean little
			continue
		}
		from, kept := match(old, now)
		cost := (oldRows + newRows - 2*kept) * len(pairs)
		for _, p := range pairs {
			count, _ := p.changes(from)
			cost += count
		}
		if cost < least {
			best, keys, least = from, k, cost
		}
	}
	if keys == len(pairs) {
		keys = 0
	}
	return best, keys
}

// mix adds a column to each row's hash.
func mix(seed maphash.Seed, hashes []uint64, c *table.Column) {
	for i := range hashes {
		hashes[i] = hashes[i]*31 + maphash.Comparable(seed, plain(c.Value(i)))
	}
}

// match pairs the rows that have the same hash, in order.
func match(old, now []uint64) (from []int, kept int) {
	first, next := map[uint64]int{}, make([]int, len(old)) // chains of rows, counted from 1
	for i := len(old) - 1; i >= 0; i-- {
		next[i], first[old[i]] = first[old[i]], i+1
	}
	from = make([]int, len(now))
	for i, hash := range now {
		from[i] = first[hash] - 1
		if from[i] >= 0 {
			first[hash] = next[from[i]]
			kept++
		}
	}
	return from, kept
}

// plain makes cells comparable with ==: all missing ones are alike, and so are 2 and 2.0.
func plain(v table.Value) table.Value {
	switch {
	case v.Missing():
		return table.Value{}
	case v.Type == table.Integer && int64(float64(v.Int)) == v.Int:
		return table.NumberValue(float64(v.Int))
	}
	return v
}
