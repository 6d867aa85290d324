package draw

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/vector"
)

// MaxGram is the most examples whose Gram matrix [Draw.Gram] lists.
const MaxGram = 2000

// A SpectrumRow holds a singular value.
type SpectrumRow struct {
	Rank  int     `doc:"1 for the largest"`
	Value float64 `doc:"a singular value of Z/√d0; the stylized design has them all 1"`
}

// Spectrum returns the singular values of Z/√d0, where Z holds the nuisance vectors.
func (d *Draw) Spectrum() ([]SpectrumRow, error) {
	c, n := d.whole(), len(d.s)
	values, beside := slices.Clone(c.alpha), slices.Clone(c.beta[1:])
	if !(gonum.Implementation{}).Dbdsqr(blas.Upper, n, 0, 0, 0, values, beside, nil, 1, nil, 1, nil, 1, make([]float64, 4*n)) {
		return nil, errors.New("the singular values did not converge")
	}
	rows := make([]SpectrumRow, n)
	for i, value := range values {
		rows[i] = SpectrumRow{i + 1, value / math.Sqrt(float64(d.d0))}
	}
	return rows, nil
}

// A GramRow holds the overlap of two examples' nuisance.
type GramRow struct {
	Row    int     `doc:"one example, from 1"`
	Column int     `doc:"the other"`
	Value  float64 `doc:"the entry of W/d0; the stylized design has the identity"`
}

// Gram returns the entries of W/d0, row by row.
func (d *Draw) Gram() ([]GramRow, error) {
	n := len(d.s)
	if n > MaxGram {
		return nil, model.Errorf("n", "n must be ≤ %d for every entry to be listed, not %d", MaxGram, n)
	}
	rows := make([]GramRow, 0, n*n)
	for i, row := range d.gram() {
		for j, overlap := range row {
			rows = append(rows, GramRow{i + 1, j + 1, overlap / float64(d.d0)})
		}
	}
	return rows, nil
}

// gram forms W.
func (d *Draw) gram() [][]float64 {
	w := make([][]float64, len(d.s))
	for i, row := range d.factor {
		w[i] = make([]float64, len(w))
		w[i][i] = d.energy[i]
		for j := range len(row) - 1 {
			w[i][j] = vector.Dot(d.factor[j], row)
			w[j][i] = w[i][j]
		}
	}
	return w
}
