package draw

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/vector"
)

// Limits on the data of [FromData].
const (
	minIndependence = 1e-8 // the sine of the angle between an example's nuisance and the span of the earlier ones
	maxMagnitude    = 1e50 // of a squared length, and of its inverse
)

// FromData returns the training set with labels s and a nuisance vector in each row of z.
// The rows must be independent, so there can be no more of them than columns.
func FromData(s []float64, z mat.Matrix) (*Draw, error) {
	n, d0 := z.Dims()
	switch ss := vector.Dot(s, s); {
	case n != len(s) || n < 1 || n > MaxExamples:
		return nil, model.Errorf("input",
			"the input must have from 1 to %d examples, each with a label, not %d with %d labels", MaxExamples, n, len(s))
	case n > d0:
		return nil, model.Errorf("input", "the input has more examples (%d) than nuisance coordinates (%d)", n, d0)
	case !moderate(ss):
		return nil, model.Errorf("input", "the input's labels have squared length %g, which must be from %g to %g",
			ss, 1/maxMagnitude, maxMagnitude)
	}
	lq := mat.DenseCopyOf(z)
	energy := make([]float64, n)
	for i := range energy {
		if energy[i] = vector.Dot(lq.RawRowView(i), lq.RawRowView(i)); !moderate(energy[i]) {
			return nil, model.Errorf("input", "example %d of the input has nuisance of squared length %g, which must be from %g to %g",
				i+1, energy[i], 1/maxMagnitude, maxMagnitude)
		}
	}

	// Factoring z itself, and not zzᵀ, keeps twice the digits.
	tau, size := make([]float64, n), []float64{0}
	lapack64.Gelqf(lq.RawMatrix(), tau, size, -1)
	lapack64.Gelqf(lq.RawMatrix(), tau, make([]float64, int(size[0])), int(size[0]))
	factor := make(triangle, n)
	for i := range factor {
		factor[i] = slices.Clone(lq.RawRowView(i)[:i+1])
		if math.Abs(factor[i][i]) < minIndependence*math.Sqrt(energy[i]) {
			return nil, model.Errorf("input", "the nuisance of example %d of the input repeats or combines earlier ones, so W has no inverse",
				i+1)
		}
	}
	return newDraw(d0, slices.Clone(s), energy, factor), nil
}

func moderate(x float64) bool { return 1/maxMagnitude <= x && x <= maxMagnitude }
