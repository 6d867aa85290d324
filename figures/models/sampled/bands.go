package sampled

import (
	"math"
	"slices"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/random"
)

// OnePointParams are the arguments of [NewOnePoint].
type OnePointParams struct {
	D0       int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Gamma    float64 `doc:"spike strength γ" above:"0" max:"1e15"`
	Signal   string  `doc:"the label s: 1, or standard normal" enum:"stylized|random" default:"random"`
	Lengths  string  `doc:"the nuisance length: √d0, or chi-distributed" enum:"stylized|random" default:"random"`
	Coverage float64 `doc:"the central share of the draws that the band holds" default:"0.8" above:"0" below:"1"`
	Draws    int     `doc:"independent training points" default:"20000" min:"1" max:"1e7"`
	Seed     int64   `doc:"the random seed" default:"1" min:"0"`
}

// OnePoint holds many training sets of one example each. All its bands come from
// the same draws, so they are smooth. It serves one goroutine at a time.
type OnePoint struct {
	gamma  float64
	probs  []float64
	points []point
	values []float64
}

// A point is an example: the size of its label, and its nuisance length over that.
type point struct{ label, ratio float64 }

// NewOnePoint draws the training points.
func NewOnePoint(p OnePointParams) (*OnePoint, error) {
	if err := model.Check(p); err != nil {
		return nil, err
	}
	signals, lengths := random.New(p.Seed, signalStream), random.New(p.Seed, lengthStream)
	points := make([]point, p.Draws)
	for i := range points {
		label, energy := 1.0, float64(p.D0)
		if p.Signal != "stylized" {
			label = math.Abs(signals.Normal())
		}
		if p.Lengths != "stylized" {
			energy = lengths.ChiSquare(energy)
		}
		points[i] = point{label, math.Sqrt(energy) / label}
	}
	probs := []float64{(1 - p.Coverage) / 2, 0.5, (1 + p.Coverage) / 2}
	return &OnePoint{p.Gamma, probs, points, make([]float64, p.Draws)}, nil
}

// band returns the low, middle and high quantiles of f over the points.
func (o *OnePoint) band(f func(point) float64) []float64 {
	for i, p := range o.points {
		o.values[i] = f(p)
	}
	return portable.Quantiles(o.values, o.probs...)
}

// A Misfit picks a predictor on each training point's path.
type Misfit struct {
	TrainRaw float64 `doc:"the squared error on the training point" min:"0"`
	Side     string  `doc:"the prediction is over the label (past the interpolator) or under it" enum:"over|under" default:"over"`
}

// A PathBandRow holds the spread of test error.
type PathBandRow struct {
	TestLow    float64 `doc:"the band's lower edge"`
	TestMedian float64 `doc:"the median test error"`
	TestHigh   float64 `doc:"the band's upper edge"`
}

// PathBand compares predictors that miss their training point by as much. With q = s²/‖z‖²:
//
//	r = (1 ± √train_raw/|s|)·γq/(1 + γq)    test = (1 − r)² + r²/(γ²q)
func (o *OnePoint) PathBand(m Misfit) (PathBandRow, error) {
	if err := model.Check(m); err != nil {
		return PathBandRow{}, err
	}
	residual := math.Sqrt(m.TrainRaw)
	if m.Side == "under" {
		residual = -residual
	}
	test := o.band(func(p point) float64 {
		overshoot, energy := residual/p.label, portable.Square(p.ratio)
		return (portable.Square(energy-float64(o.gamma*overshoot)) + portable.Square((1+overshoot)*p.ratio)) / portable.Square(o.gamma+energy)
	})
	return PathBandRow{test[0], test[1], test[2]}, nil
}

// A Response picks a predictor on each training point's path.
type Response struct {
	R float64 `doc:"signal response; 1 is calibration" min:"0"`
}

// A LedgerBandRow holds the spread of the nuisance that a predictor carries.
type LedgerBandRow struct {
	SignalCoef  float64 `doc:"the predictor's spike coordinate, r/√γ"`
	FreshLow    float64 `doc:"the lower edge of fresh_rms, the norm of its nuisance part"`
	FreshMedian float64 `doc:"the median of fresh_rms"`
	FreshHigh   float64 `doc:"the upper edge of fresh_rms"`
	OwnLow      float64 `doc:"the lower edge of the size of the training point's own nuisance response"`
	OwnMedian   float64 `doc:"the median of that size"`
	OwnHigh     float64 `doc:"the upper edge of that size"`
}

// Ledger returns the function that compares predictors of equal signal response:
//
//	fresh_rms = r‖z‖/(γ|s|)    own response = r‖z‖²/(γ|s|)
func (o *OnePoint) Ledger() func(Response) (LedgerBandRow, error) {
	slopes := slices.Concat(
		o.band(func(p point) float64 { return p.ratio / o.gamma }),
		o.band(func(p point) float64 { return p.ratio * p.ratio * p.label / o.gamma }),
	)
	return func(at Response) (LedgerBandRow, error) {
		if err := model.Check(at); err != nil {
			return LedgerBandRow{}, err
		}
		r := at.R
		return LedgerBandRow{
			SignalCoef: r / math.Sqrt(o.gamma),
			FreshLow:   r * slopes[0], FreshMedian: r * slopes[1], FreshHigh: r * slopes[2],
			OwnLow: r * slopes[3], OwnMedian: r * slopes[4], OwnHigh: r * slopes[5],
		}, nil
	}
}

func preparePathBand(p OnePointParams) (func(Misfit) (PathBandRow, error), error) {
	points, err := NewOnePoint(p)
	return points.PathBand, err
}

func prepareLedgerBand(p OnePointParams) (func(Response) (LedgerBandRow, error), error) {
	points, err := NewOnePoint(p)
	if err != nil {
		return nil, err
	}
	return points.Ledger(), nil
}
