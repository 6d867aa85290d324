package spike

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestPublishedLandmarks(t *testing.T) {
	at := func(n, d0 int, gamma float64) LandmarksRow {
		return expect.Must(Landmarks(LandmarksParams{Design{n, d0, gamma}, 1}))
	}
	one := at(1, 199, 30)
	printed(t, one.RInterp, "0.13")
	printed(t, one.NuisanceShare, "0.87")
	printed(t, one.NormSignal, "0.183")
	printed(t, one.NormInterp, "0.066")

	hundred := at(100, 9000, 30)
	printed(t, hundred.TestBest, "0.091")
	printed(t, hundred.TestInterp, "0.569")
	printed(t, hundred.TrainBest, "6.95")
	near(t, "train_best at 280", at(280, 9000, 30).TrainBest, 1)
	printed(t, at(45, 49999, 101).TrainBest, "96.4744")
	for gamma, want := range map[float64]string{3: "0.129", 10: "0.0132", 30: "0.00148", 100: "0.000133"} {
		printed(t, at(96, 128, gamma).TestBest, want)
	}

	ledger := expect.Must(Ray(RayParams{Design{4, 100, 30}, 1}))
	near(t, "alpha", ledger.Alpha, 1.0/120)
	near(t, "test", ledger.Test, 1.0/36)
	printed(t, ledger.Prediction, "1.83333")
}

func TestRayMatchesTheFullFeatureSpace(t *testing.T) {
	for _, d := range smallDesigns {
		for _, r := range []float64{-0.4, 0, 0.3, 1, 2} {
			row := expect.Must(Ray(RayParams{d, r}))
			u := times(examples(d), constant(d.N, row.Alpha))
			test, train := score(d, u)
			near(t, "r", math.Sqrt(d.Gamma)*u.AtVec(0), r)
			near(t, "test", row.Test, test)
			near(t, "train", row.Train, train)
			near(t, "signal_coef", row.SignalCoef, u.AtVec(0))
			near(t, "fresh_rms", row.FreshRMS, mat.Norm(u.SliceVec(1, u.Len()), 2))
			near(t, "norm", row.Norm, mat.Norm(u, 2))
			near(t, "prediction", row.Prediction, times(examples(d).T(), u).AtVec(0))
		}
	}
}

func TestLandmarksSolveTheirProblems(t *testing.T) {
	for _, d := range smallDesigns {
		row := expect.Must(Landmarks(LandmarksParams{d, 0.04}))

		var shortest mat.VecDense
		if err := shortest.SolveVec(examples(d).T(), constant(d.N, 1)); err != nil {
			t.Fatal(err)
		}
		test, _ := score(d, &shortest)
		near(t, "test_interp", row.TestInterp, test)
		near(t, "norm_interp", row.NormInterp, mat.Norm(&shortest, 2))

		// Test error is the squared distance from (1, 0, …) once the spike's row is scaled by √γ.
		scaled, ideal := examples(d), constant(1+d.D0, 0)
		scaled.SetRow(0, constant(d.N, d.Gamma).RawVector().Data)
		ideal.SetVec(0, 1)
		var alpha mat.VecDense
		if err := alpha.SolveVec(scaled, ideal); err != nil {
			t.Fatal(err)
		}
		test, train := score(d, times(examples(d), &alpha))
		near(t, "test_best", row.TestBest, test)
		near(t, "train_best", row.TrainBest, train)

		capped := expect.Must(Ray(RayParams{d, row.RCapped}))
		near(t, "test_capped", row.TestCapped, capped.Test)
		near(t, "train_capped", capped.Train, min(0.04, row.TrainBest))
		for r := 0.0; r < 1.5; r += 0.001 {
			if other := expect.Must(Ray(RayParams{d, r})); other.Train <= 0.04 && other.Test < row.TestCapped-1e-14 {
				t.Fatalf("%+v: r = %v beats the capped predictor", d, r)
			}
		}

		if d.Gamma >= 1 {
			near(t, "train at zero gap", expect.Must(Ray(RayParams{d, row.RZeroGap})).Train, row.TestZeroGap)
		} else if !math.IsNaN(row.RZeroGap) || !math.IsNaN(row.TestZeroGap) {
			t.Errorf("%+v has a zero gap", d)
		}
	}
}

func TestPointsLieOnTheRay(t *testing.T) {
	for _, d := range smallDesigns {
		for _, point := range expect.Must(Points(d)) {
			row := expect.Must(Ray(RayParams{d, point.R}))
			near(t, "test", point.Test, row.Test)
			near(t, "train", point.Train, row.Train)
		}
	}
}
