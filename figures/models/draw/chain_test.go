package draw

import (
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestShortChainLosesNothing(t *testing.T) {
	for _, d0 := range []int{300, 600, 5000, 1e9} {
		d := expect.Must(New(Design{200, d0, Randomness{Seed: 2}}))
		if steps := len(d.short().alpha); steps >= 120 {
			t.Errorf("d0 = %d took %d steps", d0, steps)
		}
		for _, mu := range []float64{0, 0.1 / float64(d0), 10 / float64(d0), 1e3} {
			short, whole := d.path(d.short(), 30).at(mu), d.path(d.whole(), 30).at(mu)
			near(t, "test", short.test, whole.test, 1e-14)
			near(t, "misfit", short.misfit, whole.misfit, 1e-14)
		}
	}
}
