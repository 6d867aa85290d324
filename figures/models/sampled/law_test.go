package sampled

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

// A dataSet is a training set in the full feature space, with an example in each row of x.
type dataSet struct {
	x        *mat.Dense
	y        *mat.VecDense
	response []float64 // x = y·response + noise
	noise    []float64 // the noise's standard deviation in each coordinate
}

// explicit draws sensors as they physically are, and iid examples as (√γ s, z).
func explicit(rng *rand.Rand, p Population, n int) dataSet {
	size := p.D0 + 1
	d := dataSet{mat.NewDense(n, size, nil), mat.NewVecDense(n, nil), make([]float64, size), make([]float64, size)}
	for j := range size {
		switch {
		case p.Law == Sensor:
			d.response[j], d.noise[j] = 1, math.Sqrt(float64(size)/(p.Gamma-1))
		case j == 0:
			d.response[j] = math.Sqrt(p.Gamma)
		default:
			d.noise[j] = 1
		}
	}
	for i := range n {
		d.y.SetVec(i, rng.NormFloat64())
		for j := range size {
			d.x.Set(i, j, d.y.AtVec(i)*d.response[j]+d.noise[j]*rng.NormFloat64())
		}
	}
	return d
}

// errors fits the first n examples by least squares.
func (d dataSet) errors(n int) Errors {
	size := len(d.response)
	x, y := d.x.Slice(0, n, 0, size), d.y.SliceVec(0, n)

	// The test error of w is ‖risk·w − goal‖².
	risk, goal := mat.NewDense(size+1, size, nil), mat.NewVecDense(size+1, nil)
	risk.SetRow(0, d.response)
	goal.SetVec(0, 1)
	for j, sd := range d.noise {
		risk.Set(j+1, j, sd)
	}
	loss := func(a mat.Matrix, w, b mat.Vector) float64 {
		var residual mat.VecDense
		residual.MulVec(a, w)
		residual.SubVec(&residual, b)
		return mat.Dot(&residual, &residual)
	}

	var inSpan mat.Dense
	var shortest, alpha, best mat.VecDense
	inSpan.Mul(risk, x.T())
	expect.Must(0, shortest.SolveVec(x, y))
	expect.Must(0, alpha.SolveVec(&inSpan, goal))
	best.MulVec(x.T(), &alpha)
	misfit := loss(x, &best, y)
	return Errors{loss(risk, &best, goal), loss(risk, &shortest, goal), misfit / mat.Dot(y, y), misfit / float64(n)}
}

// sameErrors compares the law of each error, and of one mixture that shows how they vary together.
func sameErrors(t *testing.T, name string, got, want []Errors) {
	t.Helper()
	for column, of := range map[string]func(Errors) float64{
		"test_best":      func(e Errors) float64 { return e.TestBest },
		"test_interp":    func(e Errors) float64 { return e.TestInterp },
		"train_best":     func(e Errors) float64 { return e.TrainBest },
		"train_best_raw": func(e Errors) float64 { return e.TrainBestRaw },
		"mixture":        func(e Errors) float64 { return (e.TestInterp - e.TestBest) / e.TrainBestRaw },
	} {
		var samples [2][]float64
		for i, all := range [][]Errors{got, want} {
			for _, e := range all {
				samples[i] = append(samples[i], of(e))
			}
		}
		sameLaw(t, fmt.Sprint(name, " ", column), samples[0], samples[1])
	}
}

func TestSensorsWithNoSignalPredictZero(t *testing.T) {
	for _, row := range expect.Must(Prefixes(PrefixesParams{Growth{Population{Sensor, 20, 1}, 1}, 20})) {
		if row.TestBest != 1 || row.TrainBest != 1 || !(row.TestInterp > 1) {
			t.Errorf("got %+v", row)
		}
	}
}

func TestBestInterpolatesExactlyAtUnitStrength(t *testing.T) {
	for _, row := range expect.Must(Quantiles(QuantilesParams{Population{IID, 20, 1}, 5, 100, []float64{0, 1}, 1})) {
		if row.TrainBest != 0 || row.TrainBestRaw != 0 {
			t.Errorf("got %+v", row)
		}
	}
}

func TestPublishedSensors(t *testing.T) {
	row := expect.Must(Sensors(SensorsParams{49999, 101}))
	if row.P != 50000 || row.Variance != 500 || math.Abs(row.Floor-0.00990099) > 5e-9 {
		t.Errorf("got %+v", row)
	}
	if variance := expect.Must(Sensors(SensorsParams{9, 1})).Variance; !math.IsNaN(variance) {
		t.Errorf("with no signal, variance = %v", variance)
	}
}
