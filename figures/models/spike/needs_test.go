package spike

import (
	"math"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func count(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}

func TestPublishedCosts(t *testing.T) {
	if row := expect.Must(Needs(NeedsParams{Population{49999, 101}, 0.1, 1})); count(row.NBest) != 45 || count(row.NInterp) != 1088 {
		t.Errorf("got %d and %d, want 45 and 1088", count(row.NBest), count(row.NInterp))
	}
	if row := expect.Must(Thresholds(Population{9000, 30})); row != (ThresholdsRow{10, 300, 280}) {
		t.Errorf("thresholds are %+v", row)
	}
	if row := expect.Must(Thresholds(Population{9000, 2})); !math.IsNaN(row.NMisfit) {
		t.Errorf("γ = 2 misfits up to %v", row.NMisfit)
	}
	cost := expect.Must(FeatureCost(FeatureCostParams{100, 9000, 0.1}))
	printed(t, cost.GammaBest, "28.5")
	printed(t, cost.GammaInterp, "196")
}

func TestATieCounts(t *testing.T) {
	// With d0 = γ²k, the error at n = 9k is exactly 0.1.
	for gamma := 3; gamma <= 100; gamma++ {
		for k := 1; k <= 20; k++ {
			if got := count(expect.Must(Needs(NeedsParams{Population{gamma * gamma * k, float64(gamma)}, 0.1, 1})).NBest); got != 9*k {
				t.Fatalf("γ = %d, k = %d: n_best = %d", gamma, k, got)
			}
		}
	}
}

func TestNeedsMatchesAScan(t *testing.T) {
	const d0 = 150
	for _, gamma := range []float64{0.2, 0.45, 0.8, 1, 4, 60} {
		for _, target := range []float64{1e-5, 0.013, 0.31, 0.83, 0.97, 1.01} {
			for _, limit := range []float64{0, 0.02, 1} {
				var want [3]int
				for n := d0; n >= 1; n-- {
					row := expect.Must(Landmarks(LandmarksParams{Design{n, d0, gamma}, limit}))
					for i, test := range []float64{row.TestBest, row.TestInterp, row.TestCapped} {
						if test <= target {
							want[i] = n
						}
					}
				}
				row := expect.Must(Needs(NeedsParams{Population{d0, gamma}, target, limit}))
				if got := [3]int{count(row.NBest), count(row.NInterp), count(row.NCapped)}; got != want {
					t.Errorf("γ = %v, target %v, cap %v: got %v, want %v", gamma, target, limit, got, want)
				}
			}
		}
	}
}

func TestFeatureCostMeetsItsTarget(t *testing.T) {
	for _, d := range smallDesigns {
		for _, target := range []float64{1e-4, 0.1, 0.999} {
			cost := expect.Must(FeatureCost(FeatureCostParams{d.N, d.D0, target}))
			near(t, "test_best", Design{d.N, d.D0, cost.GammaBest}.ray().Best().Test, target)
			near(t, "test_interp", Design{d.N, d.D0, cost.GammaInterp}.ray().Interpolator().Test, target)
		}
	}
}
