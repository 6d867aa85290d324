package ols

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/random"
)

// explicitly fits drawn matrices with gonum, and returns each draw's errors and the squared bias of them all.
func explicitly(a SimulateParams) (train, test []float64, bias2 float64) {
	stream := random.New(99)
	normals := func(count int, sd float64) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = sd * stream.Normal()
		}
		return values
	}
	beta, meanMiss := normals(a.P, 1), make([]float64, a.P)
	floats.Scale(math.Sqrt(a.Signal)/floats.Norm(beta, 2), beta)
	for range a.Draws {
		x := mat.NewDense(a.N, a.P, normals(a.N*a.P, 1))
		var y, fit, residual mat.VecDense
		y.MulVec(x, mat.NewVecDense(a.P, beta))
		y.AddVec(&y, mat.NewVecDense(a.N, normals(a.N, math.Sqrt(a.NoiseVar))))
		if err := fit.SolveVec(x, &y); err != nil {
			panic(err)
		}
		residual.MulVec(x, &fit)
		residual.SubVec(&residual, &y)
		miss := floats.SubTo(make([]float64, a.P), fit.RawVector().Data, beta)
		floats.AddScaled(meanMiss, 1/float64(a.Draws), miss)
		train, test = append(train, mat.Dot(&residual, &residual)/float64(a.N)), append(test, a.NoiseVar+floats.Dot(miss, miss))
	}
	return train, test, floats.Dot(meanMiss, meanMiss)
}

func TestSimulateFollowsExplicitMatrices(t *testing.T) {
	const draws = 4000
	for _, size := range [][2]int{{1, 1}, {1, 7}, {8, 1}, {8, 3}, {8, 7}, {8, 8}, {8, 9}, {8, 16}} {
		a := SimulateParams{Design{size[0], size[1], 0.5}, 2, draws, 1}
		wantTrain, wantTest, wantBias2 := explicitly(a)
		if s := expect.Must(Simulate(a)); !math.IsNaN(s.TestSE) && !(math.Abs(s.Bias2-wantBias2) < 4*math.Sqrt2*s.Bias2SE+4*s.Variance/draws) {
			t.Errorf("%v: squared bias %v ± %v, want %v", size, s.Bias2, s.Bias2SE, wantBias2)
		}
		var train, test []float64
		for seed := range int64(draws) {
			s := expect.Must(Simulate(SimulateParams{a.Design, a.Signal, 1, seed}))
			train, test = append(train, s.Train), append(test, s.Test)
		}
		same := func(name string, x, y []float64) {
			slices.Sort(x)
			slices.Sort(y)
			if d := stat.KolmogorovSmirnov(x, nil, y, nil); d > 1.95*math.Sqrt(2.0/draws) { // the 0.1% level
				t.Errorf("%v: the laws of %s differ by %v", size, name, d)
			}
		}
		same("test", test, wantTest)
		if a.P < a.N {
			same("train", train, wantTrain)
		} else if slices.Max(train) != 0 {
			t.Errorf("%v: the training error is not exactly 0", size)
		}
	}
}

func TestStandardErrorsMatchTheSpreadOverSeeds(t *testing.T) {
	for _, p := range []int{20, 80} {
		var values, errors [4][]float64
		for seed := range int64(1000) {
			s := expect.Must(Simulate(SimulateParams{Design{40, p, 0.5}, 2, 200, seed}))
			for k, pair := range [][2]float64{{s.Train, s.TrainSE}, {s.Test, s.TestSE}, {s.Variance, s.VarianceSE}, {s.Bias2, s.Bias2SE}} {
				values[k], errors[k] = append(values[k], pair[0]), append(errors[k], pair[1])
			}
		}
		for k, name := range []string{"train", "test", "variance", "bias2"} {
			spread, claimed := stat.StdDev(values[k], nil), stat.Mean(errors[k], nil)
			if name == "bias2" && p < 40 { // at a true value of 0 the error is only an upper bound
				spread = max(spread, claimed)
			}
			if !(math.Abs(spread-claimed) <= 0.1*spread) {
				t.Errorf("p = %d: %s has spread %v, but standard error %v", p, name, spread, claimed)
			}
		}
	}
}

func TestSimulateMeetsTheFormula(t *testing.T) {
	for p := 5; p <= 300; p += 5 {
		design := Design{100, p, 1}
		s, r := expect.Must(Simulate(SimulateParams{design, 4, 4000, 1})), expect.Must(Risk(RiskParams{design, new(4.0)}))
		if p == 100 {
			if !math.IsNaN(s.TestSE) || !(s.TestMedian > 100) {
				t.Errorf("at p = n: %+v", s)
			}
		} else if !(math.Abs(s.Test-r.Test) < 4*s.TestSE && math.Abs(s.Train-r.Train) <= 4*s.TrainSE) {
			t.Errorf("p = %d: measured %+v, exact %+v", p, s, r)
		}
		if sum := 1 + s.Bias2 + s.Variance; !(math.Abs(sum/s.Test-1) < 1e-14) {
			t.Errorf("p = %d: the terms add up to %v, not %v", p, sum, s.Test)
		}
	}
}

func BenchmarkSimulate(b *testing.B) {
	for b.Loop() {
		for p := 5; p <= 200; p += 5 {
			expect.Must(Simulate(SimulateParams{Design{100, p, 1}, 1, 10000, 1}))
		}
	}
}

func ExampleSimulate() {
	s, _ := Simulate(SimulateParams{Design: Design{N: 100, P: 90, NoiseVar: 1}, Draws: 100_000, Seed: 1})
	fmt.Printf("train %.2f, test %.1f ± %.2f\n", s.Train, s.Test, s.TestSE)
	// Output: train 0.10, test 11.0 ± 0.02
}
