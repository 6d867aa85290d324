package ols

import (
	"fmt"
	"math"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestRiskAtTheEdges(t *testing.T) {
	for _, c := range []struct {
		RiskParams
		want string
	}{
		{RiskParams{Design{100, 98, 2}, nil}, "{0.98 0.04 1.96 3.96 198 100}"},
		{RiskParams{Design{100, 99, 2}, nil}, "{0.99 0.02 1.98 3.98 NaN 200}"},
		{RiskParams{Design{1, 1, 2}, nil}, "{1 0 2 4 NaN NaN}"},
		{RiskParams{Design{1, 1, 0}, nil}, "{1 0 0 0 0 NaN}"},
		{RiskParams{Design{10, 11, 2}, new(1.0)}, "{1.1 0 2 4 NaN NaN}"},
		{RiskParams{Design{10, 16, 2}, nil}, "{1.6 0 2 4 NaN NaN}"},
		{RiskParams{Design{10, 16, 2}, new(8.0)}, "{1.6 0 2 4 9 NaN}"},
	} {
		if got := fmt.Sprint(expect.Must(Risk(c.RiskParams))); got != c.want {
			t.Errorf("%+v: %s, want %s", c.Design, got, c.want)
		}
	}
}

func TestRidgelessIsTheLimit(t *testing.T) {
	const n = 1_000_000
	for _, ratio := range []float64{0.1, 0.9, 1.1, 2, 10} {
		design, limit := Design{n, int(ratio * n), 0.5}, expect.Must(Ridgeless(RidgelessParams{ratio, 0.5, 3}))
		if exact := expect.Must(Risk(RiskParams{design, new(3.0)})); !(math.Abs(limit.Test/exact.Test-1) < 1e-4) {
			t.Errorf("ratio %g: limit %v, exact %v", ratio, limit.Test, exact.Test)
		}
		if s := expect.Must(Simulate(SimulateParams{design, 3, 1000, 1})); !(math.Abs(s.Bias2-limit.Bias2) < 4*s.Bias2SE) {
			t.Errorf("ratio %g: squared bias %v, measured %v ± %v", ratio, limit.Bias2, s.Bias2, s.Bias2SE)
		}
	}
	if l := expect.Must(Ridgeless(RidgelessParams{1, 1, 1})); !math.IsNaN(l.Excess) {
		t.Errorf("the excess at ratio 1 is %v, want missing", l.Excess)
	}
}

func ExampleRisk() {
	r, _ := Risk(RiskParams{Design: Design{N: 100, P: 90, NoiseVar: 1}})
	fmt.Println(r.Train, r.Test, r.TestLimit)
	// Output: 0.1 11 10
}

func ExampleRidgeless() {
	l, _ := Ridgeless(RidgelessParams{Ratio: 2, NoiseVar: 1, Signal: 4})
	fmt.Printf("%+v\n", l)
	// Output: {Excess:3 Test:4 Bias2:1 Variance:2}
}
