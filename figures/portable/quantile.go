package portable

import (
	"math"
	"math/bits"
	"slices"
)

// Quantile returns the quantile of the values at probability p, by NumPy's default rule (linear, type 7 of Hyndman
// and Fan). It reorders the values, and takes time in proportion to their number. The result is NaN if there are no
// values, if one is NaN, or if p is outside 0 to 1.
func Quantile(values []float64, p float64) float64 { return Quantiles(values, p)[0] }

// Quantiles is [Quantile] for several probabilities at once, in any order.
func Quantiles(values []float64, ps ...float64) []float64 {
	results := slices.Repeat([]float64{math.NaN()}, len(ps))
	if len(values) == 0 || slices.ContainsFunc(values, math.IsNaN) {
		return results
	}
	last := float64(len(values) - 1)
	ranks := make([]int, 0, 8)
	for _, p := range ps {
		if 0 <= p && p <= 1 {
			ranks = append(ranks, int(p*last), int(math.Ceil(p*last)))
		}
	}
	slices.Sort(ranks)
	settle(values, 0, len(values), ranks, 2*bits.Len(uint(len(values))))
	for i, p := range ps {
		if 0 <= p && p <= 1 {
			at := float64(p * last)
			results[i] = between(values[int(at)], values[int(math.Ceil(at))], at-math.Floor(at))
		}
	}
	return results
}

// between returns the point a fraction t of the way from a to b, measuring from the nearer end.
func between(a, b, t float64) float64 {
	switch gap := b - a; {
	case a == b:
		return a
	case math.IsInf(gap, 0):
		return float64(a*(1-t)) + float64(b*t)
	case t < 0.5:
		return a + float64(gap*t)
	default:
		return b - float64(gap*(1-t))
	}
}

// settle reorders values[lo:hi] so that each of the ascending ranks holds what sorting would put there.
// It sorts when unlucky pivots have used up its patience, so no input takes quadratic time.
func settle(values []float64, lo, hi int, ranks []int, patience int) {
	if len(ranks) == 0 {
		return
	}
	part := values[lo:hi]
	if len(part) <= 12 || patience == 0 {
		slices.Sort(part)
		return
	}
	pivot := choosePivot(part)
	split := lo + partition(part, pivot)
	tied := split == lo
	if tied { // nothing is less than the pivot, so set aside all that equal it
		split = lo + partition(part, math.Nextafter(pivot, math.Inf(1)))
		if math.IsInf(pivot, 1) {
			return
		}
	}
	left, _ := slices.BinarySearch(ranks, split)
	if !tied {
		settle(values, lo, split, ranks[:left], patience-1)
	}
	settle(values, split, hi, ranks[left:], patience-1)
}

// choosePivot returns the median of three medians of three.
func choosePivot(v []float64) float64 {
	median := func(a, b, c float64) float64 { return max(min(a, b), min(max(a, b), c)) }
	step := (len(v) - 1) / 8
	three := func(i int) float64 { return median(v[i*step], v[(i+3)*step], v[(i+6)*step]) }
	return median(three(0), three(1), three(2))
}

// partition moves the values below the pivot to the front, and counts them. It has no branch to mispredict.
func partition(values []float64, pivot float64) int {
	n := 0
	for i, x := range values {
		values[i], values[n] = values[n], x
		below := 0
		if x < pivot {
			below = 1
		}
		n += below
	}
	return n
}
