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
		sum[i] += dot(l[i], l.under(i, v))
	}
}

// addTransposeTimes adds Lᵀu to sum.
func (l triangle) addTransposeTimes(sum, u []float64) {
	for i := 0; i < l.blocked(); i += 4 {
		four(l[i:]).addTo(sum, [4]float64(u[i:]))
	}
	for i := l.blocked(); i < len(l); i++ {
		addScaled(l.under(i, sum), u[i], l[i])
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
	return [4]float64{a, b + dot(f[1][n:], v[n:]), c + dot(f[2][n:], v[n:]), d + dot(f[3][n:], v[n:])}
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
		addScaled(sum[n:], by[j], f[j][n:])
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
