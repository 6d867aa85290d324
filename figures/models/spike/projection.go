package spike

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
	"github.com/refig/refig/figures/portable"
)

// A ProjectionRow measures how well the training span lines up with the signal.
type ProjectionRow struct {
	Rho            float64 `doc:"ρ = nγ/d0"`
	Angle          float64 `doc:"the angle ω between the ideal predictor and the span, in degrees"`
	Cos2           float64 `doc:"cos²ω, the interpolator's signal response"`
	Tan2           float64 `doc:"tan²ω"`
	TestCalibrated float64 `doc:"tan²ω/γ, the test error of the projection once calibrated"`
}

// Projection projects the ideal predictor (1/√γ, 0) on the span, which gives the interpolator:
//
//	cos²ω = ρ/(1 + ρ)    test_calibrated = tan²ω/γ
func Projection(d Design) (ProjectionRow, error) {
	if err := model.Check(d); err != nil {
		return ProjectionRow{}, err
	}
	rho := d.rho()
	return ProjectionRow{
		Rho:            rho,
		Angle:          portable.Atan2(1, math.Sqrt(rho)) * (180 / math.Pi),
		Cos2:           d.ray().Interpolator().R,
		Tan2:           1 / rho,
		TestCalibrated: d.ray().Calibrated().Test,
	}, nil
}

// A CrossSectionRow is a vector, with signal_coef across and fresh_rms up.
type CrossSectionRow struct {
	Vector string `doc:"Ideal predictor, Projection, Calibration or Unit direction"`
	ray.Point
}

// CrossSection returns the ideal predictor and three multiples of its projection
// on the span: the projection itself, the one with r = 1, and the one of length 1.
func CrossSection(d Design) ([]CrossSectionRow, error) {
	if err := model.Check(d); err != nil {
		return nil, err
	}
	y := d.ray()
	calibrated := y.Calibrated()
	ideal := ray.Point{R: 1, Score: ray.Score{SignalCoef: calibrated.SignalCoef, Norm: calibrated.SignalCoef}}
	return []CrossSectionRow{
		{"Ideal predictor", ideal},
		{"Projection", y.Interpolator()},
		{"Calibration", calibrated},
		{"Unit direction", y.At(1 / calibrated.Norm)},
	}, nil
}
