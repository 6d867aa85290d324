package draw

import (
	"math"

	"github.com/refig/refig/figures/models/vector"
)

// Like package vector, these kernels stand in for gonum's. Throughout the package, float64(x*y) keeps a
// product from fusing with a sum. So a seed gives the same bits everywhere, even where W is ill-conditioned.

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
		x[i] = (b[i] - vector.Dot(row, l.under(i, x))) / row[len(row)-1]
	}
	return x
}

// blocked returns how many of the first rows are taken four at a time.
func (l triangle) blocked() int {
	if l.diagonal() {
		return 0
	}
	return len(l) &^ 3
}

// addTimes adds Lv to sum.
func (l triangle) addTimes(sum, v []float64) {
	for i := 0; i < l.blocked(); i += 4 {
		for j, product := range four(l[i:]).times(v) {
			sum[i+j] += product
		}
	}
	for i := l.blocked(); i < len(l); i++ {
		sum[i] += vector.Dot(l[i], l.under(i, v))
	}
}

// addTransposeTimes adds Lᵀu to sum.
func (l triangle) addTransposeTimes(sum, u []float64) {
	for i := 0; i < l.blocked(); i += 4 {
		four(l[i:]).addTo(sum, [4]float64(u[i:]))
	}
	for i := l.blocked(); i < len(l); i++ {
		vector.AddScaled(l.under(i, sum), u[i], l[i])
	}
}

// A four is four rows, none shorter than the first. Taking them together halves the trips to memory.
type four [4][]float64

// times returns each row's inner product with the start of v.
func (f four) times(v []float64) [4]float64 {
	n := len(f[0])
	r0, r1, r2, r3 := f[0], f[1][:n], f[2][:n], f[3][:n]
	var a, b, c, d float64
	for i, x := range v[:n] {
		a += float64(r0[i] * x)
		b += float64(r1[i] * x)
		c += float64(r2[i] * x)
		d += float64(r3[i] * x)
	}
	return [4]float64{a, b + vector.Dot(f[1][n:], v[n:]), c + vector.Dot(f[2][n:], v[n:]), d + vector.Dot(f[3][n:], v[n:])}
}

// addTo adds a multiple of each row to the start of sum.
func (f four) addTo(sum []float64, by [4]float64) {
	n := len(f[0])
	r0, r1, r2, r3 := f[0], f[1][:n], f[2][:n], f[3][:n]
	a, b, c, d := by[0], by[1], by[2], by[3]
	for i, x := range sum[:n] {
		sum[i] = x + (float64(a*r0[i]) + float64(b*r1[i])) + (float64(c*r2[i]) + float64(d*r3[i]))
	}
	for j := 1; j < 4; j++ {
		vector.AddScaled(sum[n:], by[j], f[j][n:])
	}
}

func norm(x []float64) float64 { return math.Sqrt(vector.Dot(x, x)) }
