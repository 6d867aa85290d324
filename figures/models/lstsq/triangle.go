package lstsq

import (
	"slices"

	"github.com/refig/refig/figures/models/vector"
)

// A triangle is an upper triangular matrix R, by columns: column j has j + 1 entries.
type triangle [][]float64

// solve overwrites b with R⁻¹b.
func (r triangle) solve(b []float64) {
	for j := len(b) - 1; j >= 0; j-- {
		b[j] /= r[j][j]
		vector.AddScaled(b, -b[j], r[j][:j])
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
