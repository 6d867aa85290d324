package spike

import (
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestPublishedRates(t *testing.T) {
	rates := expect.Must(SGDMatch(SGDMatchParams{Design{32, 2000, 30}, []float64{2.2, 10.02}}))
	printed(t, rates[0].Factor, "0.824")
	printed(t, expect.Must(SGDStep(rates[1])).LossFactor, "1.44")
	printed(t, expect.Must(SGDStep(rates[2])).LossFactor, "81.36")
}

func TestOnePassAtTheMatchingRateHasTheInterpolatorsResponse(t *testing.T) {
	for _, d := range smallDesigns {
		eta := expect.Must(SGDMatch(SGDMatchParams{Design: d}))[0].Factor / (float64(d.D0) + d.Gamma)
		x, u := examples(d), constant(1+d.D0, 0)
		for i := range d.N {
			u.AddScaledVec(u, eta*(1-times(x.T(), u).AtVec(i)), x.ColView(i))
		}
		near(t, "spike coordinate", u.AtVec(0), d.ray().Interpolator().SignalCoef)
	}
}
