package spike

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
)

// LandmarksParams are the arguments of [Landmarks].
type LandmarksParams struct {
	Design
	Cap float64 `doc:"the most training error allowed to the capped predictor" default:"1" min:"0"`
}

// A LandmarksRow compares the notable predictors of one design.
type LandmarksRow struct {
	Rho             float64 `doc:"ρ = nγ/d0"`
	RInterp         float64 `doc:"the interpolator's signal response: the signal's share of its fit"`
	RBest           float64 `doc:"signal response of the best in span"`
	RCapped         float64 `doc:"signal response of the best under the cap"`
	RZeroGap        float64 `doc:"signal response at which train = test; missing for γ < 1"`
	TestInterp      float64 `doc:"test error of the interpolator"`
	TestBest        float64 `doc:"test error of the best in span"`
	TestCalibrated  float64 `doc:"test error at r = 1"`
	TestCapped      float64 `doc:"test error of the best under the cap"`
	TestZeroGap     float64 `doc:"both errors where train = test; missing for γ < 1"`
	TrainBest       float64 `doc:"training error of the best in span"`
	TrainCalibrated float64 `doc:"training error at r = 1"`
	TrainCapped     float64 `doc:"training error of the best under the cap"`
	NuisanceShare   float64 `doc:"the share of the interpolator's fit that each point's own nuisance supplies"`
	NormInterp      float64 `doc:"the interpolator's norm"`
	NormSignal      float64 `doc:"the norm of a fit by the signal alone, 1/√γ"`
}

// Landmarks returns the predictors of [ray.Ray] at q = n/d0, and the one at which
// the two errors are equal:
//
//	r_zero_gap = 2/(2 + 1/ρ − 1/γ)
func Landmarks(p LandmarksParams) (LandmarksRow, error) {
	if err := model.Check(p); err != nil {
		return LandmarksRow{}, err
	}
	y, rho := p.ray(), p.rho()
	interp, best, calibrated, capped := y.Interpolator(), y.Best(), y.Calibrated(), y.Capped(p.Cap)
	zeroGap := y.At(math.NaN())
	if p.Gamma >= 1 {
		zeroGap = y.At(2 / (2 + 1/rho - 1/p.Gamma))
	}
	return LandmarksRow{
		Rho:     rho,
		RInterp: interp.R, TestInterp: interp.Test,
		RBest: best.R, TestBest: best.Test, TrainBest: best.Train,
		RCapped: capped.R, TestCapped: capped.Test, TrainCapped: capped.Train,
		RZeroGap: zeroGap.R, TestZeroGap: zeroGap.Test,
		TestCalibrated: calibrated.Test, TrainCalibrated: calibrated.Train,
		NuisanceShare: 1 / (1 + rho),
		NormInterp:    interp.Norm,
		NormSignal:    calibrated.SignalCoef,
	}, nil
}

// RayParams are the arguments of [Ray].
type RayParams struct {
	Design
	R float64 `doc:"signal response; 1 is calibration"`
}

// A RayRow describes an equal-weights predictor.
type RayRow struct {
	ray.Score
	Ledger
}

// A Ledger accounts for a predictor's response to one of its training points.
type Ledger struct {
	Alpha       float64 `doc:"each example's weight, r/(nγ)"`
	OwnResponse float64 `doc:"what a training point's own nuisance adds to its prediction, r/ρ"`
	Prediction  float64 `doc:"the prediction on a training point, whose label is 1"`
}

// Ray returns the predictor with equal weights α = r/(nγ):
//
//	test = (1 − r)² + d0·r²/(nγ²)    train = (1 − r − r/ρ)²
func Ray(p RayParams) (RayRow, error) {
	if err := model.Check(p); err != nil {
		return RayRow{}, err
	}
	return RayRow{p.ray().At(p.R).Score, p.ledger(p.R)}, nil
}

// A PointsRow describes a landmark.
type PointsRow struct {
	ray.Landmark
	Ledger
}

// Points returns zero, the interpolator, the best in span and calibration.
func Points(d Design) ([]PointsRow, error) {
	if err := model.Check(d); err != nil {
		return nil, err
	}
	var rows []PointsRow
	for _, landmark := range d.ray().Landmarks() {
		rows = append(rows, PointsRow{landmark, d.ledger(landmark.R)})
	}
	return rows, nil
}

func (d Design) ledger(r float64) Ledger {
	own := r / d.rho()
	return Ledger{Alpha: d.share(r), OwnResponse: own, Prediction: r + own}
}
