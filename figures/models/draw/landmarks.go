package draw

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
)

// A Spike is the strength of the signal.
type Spike struct {
	Gamma float64 `doc:"spike strength γ" above:"0" max:"1e15"`
}

func (d *Draw) ray(s Spike) ray.Ray { return ray.Ray{Gamma: s.Gamma, Q: d.q} }

// A LandmarksRow compares the notable predictors of one training set.
type LandmarksRow struct {
	Q              float64 `doc:"q = sᵀW⁻¹s"`
	RInterp        float64 `doc:"signal response of the interpolator"`
	RBest          float64 `doc:"signal response of the best in span"`
	TestInterp     float64 `doc:"test error of the interpolator"`
	TestBest       float64 `doc:"test error of the best in span"`
	TestCalibrated float64 `doc:"the least test error at r = 1"`
	TestZeroGap    float64 `doc:"the least test error in the span with train_raw = test; missing if there is none"`
	TrainBest      float64 `doc:"training error of the best in span, over that of predicting zero"`
	TrainBestRaw   float64 `doc:"its mean squared training error"`
}

// Landmarks returns the predictors of [ray.Ray] at q = sᵀW⁻¹s, and the zero-gap one, which leaves the ray.
func (d *Draw) Landmarks(s Spike) (LandmarksRow, error) {
	if err := model.Check(s); err != nil {
		return LandmarksRow{}, err
	}
	y := d.ray(s)
	interp, best := y.Interpolator(), y.Best()
	return LandmarksRow{
		Q:       d.q,
		RInterp: interp.R, TestInterp: interp.Test,
		RBest: best.R, TestBest: best.Test, TrainBest: best.Train, TrainBestRaw: d.raw(best.Train),
		TestCalibrated: y.Calibrated().Test,
		TestZeroGap:    d.zeroGap(s),
	}, nil
}

// RayParams are the arguments of [Draw.Ray].
type RayParams struct {
	Spike
	R float64 `doc:"signal response; 1 is calibration"`
}

// A RayRow describes a multiple of the interpolator.
type RayRow struct {
	ray.Score
	TrainRaw float64 `doc:"mean squared training error"`
}

// Ray returns the predictor α = rW⁻¹s/(γq), which has the least test error at its r:
//
//	test = (1 − r)² + r²/(γ²q)    train = (1 − r − r/(γq))²
func (d *Draw) Ray(p RayParams) (RayRow, error) {
	if err := model.Check(p); err != nil {
		return RayRow{}, err
	}
	point := d.ray(p.Spike).At(p.R)
	return RayRow{point.Score, d.raw(point.Train)}, nil
}

// A PointsRow describes a landmark.
type PointsRow struct {
	ray.Landmark
	TrainRaw float64 `doc:"mean squared training error"`
}

// Points returns zero, the interpolator, the best in span and calibration.
func (d *Draw) Points(s Spike) ([]PointsRow, error) {
	if err := model.Check(s); err != nil {
		return nil, err
	}
	var rows []PointsRow
	for _, landmark := range d.ray(s).Landmarks() {
		rows = append(rows, PointsRow{landmark, d.raw(landmark.Train)})
	}
	return rows, nil
}
