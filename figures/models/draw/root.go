package draw

import "math"

// gonum exports no root finder, so here are the two that a draw needs.

// rise calls a rising function f on x ≥ 0 until its last call is at the root, or at 0 if
// f starts above zero. It brackets the root from a guess, and then narrows the
// bracket by false position, with the Illinois rule for an end that sticks.
func rise(guess float64, f func(float64) float64) {
	a, fa := 0.0, f(0)
	if fa >= 0 {
		return
	}
	b, fb := guess, f(guess)
	for fb < 0 && b < math.MaxFloat64 {
		a, fa, b = b, fb, float64(16*b)
		fb = f(b)
	}
	for tries := 0; tries < 200 && math.Abs(fb) > 1e-15 && math.Abs(b-a) > 1e-15*b; tries++ {
		x := (float64(a*fb) - float64(b*fa)) / (fb - fa)
		fx := f(x)
		if (fx < 0) == (fb < 0) {
			fa = float64(fa / 2)
		} else {
			a, fa = b, fb
		}
		b, fb = x, fx
	}
}

// boundary returns the last number that passes a test, on the way from one that does to one that does not.
func boundary(inside, outside float64, passes func(float64) bool) float64 {
	for {
		switch middle := float64((inside + outside) / 2); {
		case middle == inside || middle == outside:
			return inside
		case passes(middle):
			inside = middle
		default:
			outside = middle
		}
	}
}
