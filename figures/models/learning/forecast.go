package learning

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// ForecastParams are the options of [Forecast].
type ForecastParams struct {
	N     int     `min:"1" doc:"the training size to forecast"`
	Level float64 `min:"0.01" max:"0.9999" default:"0.95" doc:"how often each interval should hold"`
}

// An Outlook is a forecast of the validation error.
type Outlook struct {
	Validation float64 `doc:"the error to expect on the curve's holdout"`
	Low        float64 `doc:"the lower end of an interval for the error that will be measured on that holdout"`
	High       float64 `doc:"its upper end"`
	FreshLow   float64 `doc:"the lower end of a wider interval, for the error on unlimited fresh data"`
	FreshHigh  float64 `doc:"its upper end"`
	Floor      float64 `doc:"the error on the holdout that no amount of data removes"`
	FloorLow   float64 `doc:"the lower end of an interval for the floor on unlimited fresh data"`
	FloorHigh  float64 `doc:"its upper end"`
	FittedFrom int     `doc:"the smallest size of the curve that the forecast rests on"`
}

// misfitLevel is the p-value below which a curve's smallest size is taken not to follow the law yet.
const misfitLevel = 0.01

// Forecast extends a learning curve of least squares with d terms by the law
//
//	validation(n) = floor + a·d/(n − d − 1)
//
// It fits the sizes above d + 3, and leaves out the smallest for as long as they contradict the law. The interval
// allows for the noise of the subsamples, for the luck of the one pool that they all share, and for the noise of
// the measurement to come. Beyond the pool, that measurement is one fit to the pool and new rows.
func Forecast(curve []Measurement, a ForecastParams) (Outlook, error) {
	if err := model.Check(a); err != nil {
		return Outlook{}, err
	}
	curve = slices.SortedFunc(slices.Values(curve), func(a, b Measurement) int { return cmp.Compare(a.N, b.N) })
	if err := checkCurve(curve); err != nil {
		return Outlook{}, err
	}
	last := curve[len(curve)-1]
	l := law{d: float64(max(last.Rank, 1)), pool: float64(last.PoolRows), holdout: float64(last.HoldoutRows)}
	least := int(l.d) + 4
	curve = slices.DeleteFunc(curve, func(m Measurement) bool { return m.N < least })
	if len(curve) < 2 || len(curve) == 2 && curve[0].Refits < 2 {
		return Outlook{}, model.Errorf("input",
			"a forecast for %d terms needs an input curve with two sizes of at least %d rows, or three if repeats = 1; it has %d",
			last.Rank, least, len(curve))
	}
	fit := l.fit(curve)
	for len(curve) > 2 && fit.misfit < misfitLevel {
		curve = curve[1:]
		fit = l.fit(curve)
	}
	o := Outlook{FittedFrom: curve[0].N}
	t := distuv.StudentsT{Sigma: 1, Nu: fit.freedom}.Quantile((1 + a.Level) / 2)
	interval := func(centre, variance float64) (low, high float64) {
		return max(centre-t*math.Sqrt(variance), 0), max(centre+t*math.Sqrt(variance), 0)
	}
	predict := func(g float64) (value, variance float64) {
		distance := math.Inf(1)
		for _, m := range curve {
			distance = min(distance, math.Abs(g-l.excess(float64(m.N))))
		}
		value, variance = fit.at(g)
		return value, variance + fit.doubt(distance)
	}

	floor, variance := predict(0)
	variance += fit.scale * l.scatter(l.pool)
	// The holdout's luck scales with the error.
	relativeSE := 0.0
	if last.Validation > 0 {
		relativeSE = last.HoldoutSE / last.Validation
	}
	o.Floor = max(floor, 0)
	o.FloorLow, o.FloorHigh = interval(floor, variance+portable.Square(relativeSE*floor))

	n := float64(a.N)
	expected, variance := predict(l.excess(n))
	if n < l.pool {
		variance += fit.scale * (l.scatter(n) - l.scatter(l.pool)) / float64(last.Refits)
	} else {
		variance += fit.scale * (l.scatter(l.pool) - l.scatter(n))
	}
	if a.N < least {
		expected = math.NaN()
	}
	o.Validation = max(expected, 0)
	o.Low, o.High = interval(expected, variance)
	o.FreshLow, o.FreshHigh = interval(expected, variance+portable.Square(relativeSE*expected))
	return o, nil
}
