package learning

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/refig/refig/figures/model"
)

// A Measurement is a point of a learning curve with its training size.
type Measurement struct {
	N int
	Point
}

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
		return Outlook{}, model.Errorf("input", "a forecast for %d terms needs an input curve with two sizes of at least %d rows, or three if repeats = 1; it has %d", last.Rank, least, len(curve))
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
	o.FloorLow, o.FloorHigh = interval(floor, variance+square(relativeSE*floor))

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
	o.FreshLow, o.FreshHigh = interval(expected, variance+square(relativeSE*expected))
	return o, nil
}

func square(x float64) float64 { return x * x }

// checkCurve requires points, sorted by size, that come from one sweep over n.
func checkCurve(curve []Measurement) error {
	if len(curve) == 0 {
		return model.Errorf("input", "the input curve has no rows")
	}
	for i, m := range curve {
		switch {
		case i > 0 && m.N == curve[i-1].N:
			return model.Errorf("input", "the input has several rows with n = %d; filter it down to one learning curve", m.N)
		case m.PoolRows != curve[0].PoolRows || m.HoldoutRows != curve[0].HoldoutRows:
			return model.Errorf("input", "the input mixes curves with different pools or holdouts; filter it down to one")
		case m.N > m.PoolRows || m.HoldoutRows < 1 || m.Refits < 1 || !(m.Validation >= 0) || math.IsInf(m.Validation, 0) || m.Refits > 1 && !(m.ValidationSD >= 0):
			return model.Errorf("input", "the input's row with n = %d is not one that learning.curve could give", m.N)
		}
	}
	return nil
}

type forecastInputParams struct {
	Input model.Input
	ForecastParams
}

func forecastInput(a forecastInputParams) (Outlook, error) {
	names := []string{"n", "validation", "rank", "refits", "pool_rows", "holdout_rows", "validation_sd", "holdout_se"}
	t := a.Input.Table
	columns := make([][]float64, len(names))
	for j, name := range names {
		c := t.Column(name)
		if c == nil || !c.Type.Numeric() && !c.Blank() {
			return Outlook{}, model.Errorf("input", "the input has no numeric column %q; it must be a table of learning.curve, swept over n", name)
		}
		columns[j] = c.AsFloats()
	}
	curve := make([]Measurement, t.Len())
	for i := range curve {
		for j, name := range names[:6] { // the spreads may be missing
			if x := columns[j][i]; !(x >= 0) || j != 1 && (x > 1<<53 || x != math.Trunc(x)) {
				return Outlook{}, model.Errorf("input", "column %q of the input is missing or impossible in row %d", name, i+1)
			}
		}
		count := func(j int) int { return int(columns[j][i]) }
		curve[i] = Measurement{count(0), Point{
			Validation: columns[1][i], Rank: count(2), Refits: count(3), PoolRows: count(4), HoldoutRows: count(5),
			ValidationSD: columns[6][i], HoldoutSE: columns[7][i],
		}}
	}
	return Forecast(curve, a.ForecastParams)
}
