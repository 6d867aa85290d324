package chart

import (
	"math"
	"slices"
)

// runs divides a series' rows into those that a line joins. Present reports whether a row has its values.
func (s *series) runs(present func(i int) bool) [][]int {
	rows := make([]int, 0, len(s.rows))
	var holes []int // the indices into rows that come after a missing value
	hole := false
	for i, u := range s.u.values {
		switch here := present(i); {
		case here && !math.IsNaN(u):
			if hole && len(rows) > 0 {
				holes = append(holes, len(rows))
			}
			rows, hole = append(rows, i), false
		case here || !math.IsNaN(u): // a row with neither is no part of the series
			hole = true
		}
	}
	if len(holes) > 0 && !isSet(s.Gaps) {
		bridged := func(int) bool { return true }
		if s.Gaps == nil {
			bridged = sparse(s.u.values, rows, len(holes))
		}
		holes = slices.DeleteFunc(holes, bridged)
	}
	var runs [][]int
	start := 0
	for _, end := range append(holes, len(rows)) {
		if end > start {
			runs, start = append(runs, rows[start:end]), end
		}
	}
	return runs
}

// sparse returns a test of whether the missing values before rows[k] are only other metrics' rows in a log.
//
// They are if they lie at the same x as a value that is there; or if the series has a steady beat in x
// and misses none across them; or if it has no beat, but nearly all of its values stand alone.
func sparse(x []float64, rows []int, holes int) func(k int) bool {
	steps := make([]float64, len(rows)-1)
	for k := range steps {
		steps[k] = math.Abs(x[rows[k+1]] - x[rows[k]])
	}
	sorted := slices.Sorted(slices.Values(steps))
	beat, steady := sorted[(len(sorted)-1)/2], 0
	for _, step := range steps {
		if math.Abs(step-beat) <= beat/4 {
			steady++
		}
	}
	return func(k int) bool {
		before, after := x[rows[k-1]], x[rows[k]]
		switch {
		case !slices.ContainsFunc(x[rows[k-1]+1:rows[k]], func(u float64) bool { return u != before && u != after }):
			return true
		case len(steps) < 2:
			return false
		case beat > 0 && 2*steady > len(steps):
			return steps[k-1] < 1.5*beat
		}
		return len(steps) > 2 && 5*holes >= 4*len(steps)
	}
}

// take returns the elements at some ascending indices.
func take[T any](all []T, indices []int) []T {
	if n := len(indices); n > 0 && indices[n-1]-indices[0] == n-1 {
		return all[indices[0] : indices[n-1]+1 : indices[n-1]+1]
	}
	taken := make([]T, len(indices))
	for k, i := range indices {
		taken[k] = all[i]
	}
	return taken
}
