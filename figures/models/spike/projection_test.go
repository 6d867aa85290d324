package spike

import (
	"math"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestCrossSectionHasTheProjectionsGeometry(t *testing.T) {
	for _, d := range smallDesigns {
		row, vectors := expect.Must(Projection(d)), expect.Must(CrossSection(d))
		ideal, foot, calibrated, unit := vectors[0], vectors[1], vectors[2], vectors[3]
		sin, cos := math.Sincos(row.Angle * math.Pi / 180)
		near(t, "cos2", row.Cos2, cos*cos)
		near(t, "tan2", row.Tan2, sin*sin/(cos*cos))
		near(t, "test_calibrated", row.TestCalibrated, row.Tan2/d.Gamma)
		near(t, "the unit direction across", unit.SignalCoef, cos)
		near(t, "the unit direction up", unit.FreshRMS, sin)
		near(t, "the calibrated slice", calibrated.SignalCoef, ideal.SignalCoef)
		near(t, "the right angle", (foot.SignalCoef-ideal.SignalCoef)*cos+foot.FreshRMS*sin, 0)
	}
}
