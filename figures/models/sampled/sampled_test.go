package sampled

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func near(t *testing.T, name string, got, want, relative float64) {
	t.Helper()
	if !scalar.EqualWithinRel(got, want, relative) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

// sameLaw is the two-sample Kolmogorov–Smirnov test, at level 1e-5.
func sameLaw(t *testing.T, name string, xs, ys []float64) {
	t.Helper()
	distance := stat.KolmogorovSmirnov(slices.Sorted(slices.Values(xs)), nil, slices.Sorted(slices.Values(ys)), nil)
	if limit := 2.47 * math.Sqrt(1/float64(len(xs))+1/float64(len(ys))); !(distance < limit) {
		t.Errorf("%s: the samples are %.4f apart, past %.4f", name, distance, limit)
	}
}

func TestErrorsNameTheParameter(t *testing.T) {
	good, median := Population{Sensor, 10, 3}, []float64{0.5}
	points := expect.Must(NewOnePoint(OnePointParams{D0: 5, Gamma: 2, Coverage: 0.8, Draws: 3}))
	for _, c := range []struct {
		param string
		err   error
	}{
		{"law", expect.ErrorOf(Quantiles(QuantilesParams{Population{"", 10, 3}, 1, 1, median, 1}))},
		{"gamma", expect.ErrorOf(Quantiles(QuantilesParams{Population{Sensor, 10, 0.5}, 1, 1, median, 1}))},
		{"n", expect.ErrorOf(Quantiles(QuantilesParams{good, 11, 1, median, 1}))},
		{"draws", expect.ErrorOf(Quantiles(QuantilesParams{good, 1, 1e9, median, 1}))},
		{"probs", expect.ErrorOf(Quantiles(QuantilesParams{good, 1, 1, nil, 1}))},
		{"seed", expect.ErrorOf(Quantiles(QuantilesParams{good, 1, 1, median, -1}))},
		{"prob", expect.ErrorOf(ExactBest(ExactBestParams{good, 1, 1}))},
		{"n_max", expect.ErrorOf(Prefixes(PrefixesParams{Growth{good, 1}, 11}))},
		{"n", expect.ErrorOf(expect.Must(preparePrefix(Growth{good, 1}))(prefixSize{11}))},
		{"target", expect.ErrorOf(FirstHits(FirstHitsParams{PrefixesParams{Growth{good, 1}, 5}, 0}))},
		{"gamma", expect.ErrorOf(Sensors(SensorsParams{10, 0.5}))},
		{"coverage", expect.ErrorOf(prepareLedgerBand(OnePointParams{D0: 5, Gamma: 2, Draws: 3}))},
		{"side", expect.ErrorOf(points.PathBand(Misfit{1, "left"}))},
		{"r", expect.ErrorOf(points.Ledger()(Response{-1}))},
		{"s", expect.ErrorOf(SignalDensity(SignalDensityParams{math.NaN()}))},
		{"length", expect.ErrorOf(LengthDensity(LengthDensityParams{3, -1}))},
	} {
		expect.Blames(t, c.param, c.err)
	}
}
