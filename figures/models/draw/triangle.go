package draw

import "math"

// These kernels stand in for gonum's, whose order of summation depends on the CPU
// and on alignment. Throughout the package, float64(x*y) keeps a product from
// fusing with a sum. So a seed gives the same bits everywhere, even where W is ill-conditioned.

// A triangle is a lower triangular matrix L. Each row ends on the diagonal;
// in a diagonal matrix it starts there too.
type triangle [][]float64

// under returns the entries of v that row i lines up with.
func (l triangle) under(i int, v []float64) []float64 { return v[i+1-len(l[i]) : i+1] }

func (l triangle) diagonal() bool { return len(l[len(l)-1]) == 1 }

// solve returns L⁻¹b.
func (l triangle) solve(b []float64) []float64 {
	x := make([]float64, len(l))
	for i, row := range l {
		x[i] = (b[i] - dot(row, l.under(i, x))) / row[len(row)-1]
	}
	return x
}

// addTimes adds Lv to sum.
func (l triangle) addTimes(sum, v []float64) {
	for i, row := range l {
		sum[i] += dot(row, l.under(i, v))
	}
}

// addTransposeTimes adds Lᵀu to sum.
func (l triangle) addTransposeTimes(sum, u []float64) {
	for i, row := range l {
		addScaled(l.under(i, sum), u[i], row)
	}
}

func dot(x, y []float64) float64 {
	var a, b, c, d float64 // four sums, so that no addition waits for the one before
	y = y[:len(x)]
	i := 0
	for ; i < len(x)-3; i += 4 {
		x, y := x[i:i+4:i+4], y[i:i+4:i+4]
		a += float64(x[0] * y[0])
		b += float64(x[1] * y[1])
		c += float64(x[2] * y[2])
		d += float64(x[3] * y[3])
	}
	for ; i < len(x); i++ {
		a += float64(x[i] * y[i])
	}
	return a + b + (c + d)
}

func addScaled(sum []float64, by float64, x []float64) {
	sum = sum[:len(x)]
	for i, v := range x {
		sum[i] += float64(by * v)
	}
}

func scale(x []float64, by float64) {
	for i := range x {
		x[i] *= by
	}
}

func norm(x []float64) float64 { return math.Sqrt(dot(x, x)) }
