package lstsq

import (
	"math"
	"slices"

	"github.com/refig/refig/figures/portable"
)

// Every product here is rounded by a conversion before it is added, so that no compiler fuses the two.

// Dot returns x·y, summed pairwise in a fixed order. y must be at least as long as x.
func Dot(x, y []float64) float64 {
	if half := len(x) / 2; half > 256 {
		return Dot(x[:half], y) + Dot(x[half:], y[half:])
	}
	y = y[:len(x)]
	var a, b, c, d float64
	i := 0
	for ; i < len(x)-3; i += 4 {
		a += float64(x[i] * y[i])
		b += float64(x[i+1] * y[i+1])
		c += float64(x[i+2] * y[i+2])
		d += float64(x[i+3] * y[i+3])
	}
	for ; i < len(x); i++ {
		a += float64(x[i] * y[i])
	}
	return (a + b) + (c + d)
}

// AddScaled adds a·x to y, which must be at least as long as x.
func AddScaled(y []float64, a float64, x []float64) {
	y = y[:len(x)]
	i := 0
	for ; i < len(x)-3; i += 4 {
		y[i] += float64(a * x[i])
		y[i+1] += float64(a * x[i+1])
		y[i+2] += float64(a * x[i+2])
		y[i+3] += float64(a * x[i+3])
	}
	for ; i < len(x); i++ {
		y[i] += float64(a * x[i])
	}
}

func norm(x []float64) float64 { return math.Sqrt(Dot(x, x)) }

// matrix returns count vectors of one length, all zero.
func matrix(count, length int) [][]float64 {
	cells, vectors := make([]float64, count*length), make([][]float64, count)
	for i := range vectors {
		vectors[i] = cells[i*length:][:length:length]
	}
	return vectors
}

// A wideSum adds products as if in twice the precision (Ogita, Rump and Oishi, 2005).
type wideSum struct{ high, low float64 }

func (s wideSum) plus(x, y float64) wideSum {
	product := float64(x * y)
	high := s.high + product
	part := high - s.high
	return wideSum{high, s.low + (math.FMA(x, y, -product) + ((s.high - (high - part)) + (product - part)))}
}

func (s wideSum) value() float64 { return s.high + s.low }

// A triangle is an upper triangular matrix R, by columns: column j has j + 1 entries.
type triangle [][]float64

// solve overwrites b with R⁻¹b.
func (r triangle) solve(b []float64) {
	for j := len(b) - 1; j >= 0; j-- {
		b[j] /= r[j][j]
		AddScaled(b, -b[j], r[j][:j])
	}
}

// combination returns R⁻¹c: the weights by which the columns make the vector with coordinates c.
func (r triangle) combination(c []float64) []float64 {
	weights := slices.Clone(c)
	r.solve(weights)
	return weights
}

// solveTransposed overwrites b with R⁻ᵀb.
func (r triangle) solveTransposed(b []float64) {
	for j := range b {
		b[j] = (b[j] - Dot(b[:j], r[j])) / r[j][j]
	}
}

// variances returns the diagonal of (RᵀR)⁻¹.
func (r triangle) variances() []float64 {
	sums, column := make([]float64, len(r)), make([]float64, len(r))
	for j := range r {
		clear(column)
		column[j] = 1
		r.solve(column[:j+1])
		for i, x := range column[:j+1] {
			sums[i] += float64(x * x)
		}
	}
	return sums
}

// MeanSD returns the mean and the sample standard deviation, which is NaN for a single value.
func MeanSD(values []float64) (mean, sd float64) {
	n := float64(len(values))
	mean = portable.Sum(values) / n
	var squares float64
	for _, x := range values {
		squares += float64((x - mean) * (x - mean))
	}
	return mean, math.Sqrt(squares / (n - 1))
}
