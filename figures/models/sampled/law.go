package sampled

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
	"github.com/refig/refig/figures/portable"
)

// The laws of a label.
const (
	IID    = "iid"    // y = s
	Sensor = "sensor" // y = √(1 − 1/γ)·s + e/√γ, with e standard normal
)

// A Population is what examples are drawn from.
type Population struct {
	Law   string  `doc:"the label: iid is the signal itself, and sensor adds noise of variance 1/γ" enum:"iid|sensor"`
	D0    int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Gamma float64 `doc:"spike strength γ; at least 1 for sensors" above:"0" max:"1e15"`
}

// Validate refuses sensors whose noise would exceed the label's variance.
func (p Population) Validate() error {
	if p.Law == Sensor && p.Gamma < 1 {
		return model.Errorf("gamma", "gamma must be ≥ 1 under the sensor law, not %v", p.Gamma)
	}
	return nil
}

// admit is Validate for a training set of n examples, given as the named parameter.
func (p Population) admit(name string, n int) error {
	if err := p.Validate(); err != nil {
		return err
	}
	return ray.AtMostD0(name, n, p.D0)
}

// Errors holds what one training set gives, or a quantile of each.
type Errors struct {
	TestBest     float64 `doc:"test error of the best in span"`
	TestInterp   float64 `doc:"test error of the interpolator"`
	TrainBest    float64 `doc:"training error of the best in span, over that of predicting zero"`
	TrainBestRaw float64 `doc:"its mean squared training error"`
}

// labels holds the constants of y = c·s + k·e. No predictor beats floor = k².
type labels struct{ gamma, c, k, floor float64 }

func (p Population) labels() labels {
	if p.Law == IID {
		return labels{gamma: p.Gamma, c: 1}
	}
	return labels{p.Gamma, math.Sqrt((p.Gamma - 1) / p.Gamma), 1 / math.Sqrt(p.Gamma), 1 / p.Gamma}
}

// A pair holds the vectors s and e in an orthonormal basis of their plane:
// s = (length, 0) and e = (along, √across).
type pair struct{ length, along, across float64 }

// errors scores n examples, given s and e under the plain inner product and under
// W⁻¹. With Q = [s y]ᵀW⁻¹[s y], b = γQ_sy/(1 + γQ_ss) and h = cγ(1 + γQ_ss)/(1 + γ²Q_ss):
//
//	test_best   = floor + c²/(1 + γ²Q_ss)
//	test_interp = floor + (c − b)² + Q_yy − 2bQ_sy + b²Q_ss
//	train_best  = ‖hs − y‖²/‖y‖²
//
// Each is arranged here as a sum of squares, so that nothing cancels.
func (l *labels) errors(n int, plain, white pair) Errors {
	rho := float64(l.gamma * white.length * white.length)
	missBest, missInterp := 1/(1+float64(l.gamma*rho)), 1/(1+rho)

	noise := float64(l.k * white.along)
	bias := l.c - float64(l.gamma*white.length*noise)
	nuisance := float64(l.c*white.length) + noise

	noise, outside := float64(l.k*plain.along), float64(l.floor*plain.across)
	signal := float64(l.c * plain.length)
	misfit := portable.Square(float64((l.gamma-1)*missBest*signal)-noise) + outside
	return Errors{
		TestBest:     l.floor + float64(l.c*l.c*missBest),
		TestInterp:   l.floor + portable.Square(bias*missInterp) + portable.Square(nuisance*missInterp) + float64(l.floor*white.across),
		TrainBest:    misfit / (portable.Square(signal+noise) + outside),
		TrainBestRaw: misfit / float64(n),
	}
}

// SensorsParams are the arguments of [Sensors].
type SensorsParams struct {
	D0    int     `doc:"nuisance coordinates" min:"1" max:"1e12"`
	Gamma float64 `doc:"spike strength γ" min:"1" max:"1e15"`
}

// A SensorsRow describes p sensors, each of which reads the label with independent noise.
type SensorsRow struct {
	P        int     `doc:"sensors, d0 + 1"`
	Variance float64 `doc:"the variance of each one's noise, p/(γ − 1); missing at γ = 1, where there is no signal"`
	Floor    float64 `doc:"1/γ, the test error that no predictor beats"`
}

// Sensors returns the physical model X = yaᵀ + √variance·Z, with ‖a‖² = p, that has the [Sensor] law:
//
//	γ = 1 + p/variance    floor = variance/(p + variance)
func Sensors(p SensorsParams) (SensorsRow, error) {
	if err := model.Check(p); err != nil {
		return SensorsRow{}, err
	}
	row := SensorsRow{P: p.D0 + 1, Variance: math.NaN(), Floor: 1 / p.Gamma}
	if p.Gamma > 1 {
		row.Variance = float64(row.P) / (p.Gamma - 1)
	}
	return row, nil
}
