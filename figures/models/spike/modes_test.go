package spike

import (
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestPublishedMode(t *testing.T) {
	rows := expect.Must(Modes(ModesParams{80, []float64{43, 48}, []float64{0.42}}))
	printed(t, rows[0].Test, "607")
	near(t, "eigenvalue", rows[0].Eigenvalue, 3440)
	near(t, "train", rows[0].Train, 3440*3440*0.42*0.42/80)
	near(t, "the second factor", rows[1].Train/rows[1].Test, 48)
}
