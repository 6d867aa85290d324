package sampled

import (
	"errors"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"

	"github.com/refig/refig/figures/model"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errorOf[T any](_ T, err error) error { return err }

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
	points := must(NewOnePoint(OnePointParams{D0: 5, Gamma: 2, Coverage: 0.8, Draws: 3}))
	for _, c := range []struct {
		param string
		err   error
	}{
		{"law", errorOf(Quantiles(QuantilesParams{Population{"", 10, 3}, 1, 1, median, 1}))},
		{"gamma", errorOf(Quantiles(QuantilesParams{Population{Sensor, 10, 0.5}, 1, 1, median, 1}))},
		{"n", errorOf(Quantiles(QuantilesParams{good, 11, 1, median, 1}))},
		{"draws", errorOf(Quantiles(QuantilesParams{good, 1, 1e9, median, 1}))},
		{"probs", errorOf(Quantiles(QuantilesParams{good, 1, 1, nil, 1}))},
		{"seed", errorOf(Quantiles(QuantilesParams{good, 1, 1, median, -1}))},
		{"prob", errorOf(ExactBest(ExactBestParams{good, 1, 1}))},
		{"n_max", errorOf(Prefixes(PrefixesParams{Growth{good, 1}, 11}))},
		{"n", errorOf(must(preparePrefix(Growth{good, 1}))(prefixSize{11}))},
		{"target", errorOf(FirstHits(FirstHitsParams{PrefixesParams{Growth{good, 1}, 5}, 0}))},
		{"gamma", errorOf(Sensors(SensorsParams{10, 0.5}))},
		{"coverage", errorOf(prepareLedgerBand(OnePointParams{D0: 5, Gamma: 2, Draws: 3}))},
		{"side", errorOf(points.PathBand(Misfit{1, "left"}))},
		{"r", errorOf(points.Ledger()(Response{-1}))},
		{"s", errorOf(SignalDensity(SignalDensityParams{math.NaN()}))},
		{"length", errorOf(LengthDensity(LengthDensityParams{3, -1}))},
	} {
		if wrong, ok := errors.AsType[*model.ParamError](c.err); !ok || wrong.Param != c.param {
			t.Errorf("got %v, want an error about %s", c.err, c.param)
		}
	}
}
