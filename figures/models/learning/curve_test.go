package learning

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/models/lstsq"
)

func listing() lstsq.Data {
	return expect.Must(Synthetic(SyntheticParams{Rows: 4000, Features: 40, NoiseSD: 2, Seed: 5}))
}

func TestPublishedLearningCurve(t *testing.T) {
	data, gaps := listing(), map[int]float64{}
	for n, want := range map[int]string{60: "1.50 12.46 10.96", 400: "3.67 4.86 1.19", 3000: "3.97 4.43 0.46"} {
		p := expect.Must(Curve(data, CurveParams{Split: Split{N: n, Holdout: 1000}, Repeats: 15}))
		if got := fmt.Sprintf("%.2f %.2f %.2f", p.Train, p.Validation, p.Gap); got != want {
			t.Errorf("n = %d: %s, want %s", n, got, want)
		}
		gaps[n] = p.Gap
	}
	if gone := math.Round(100 * (1 - gaps[400]/gaps[60])); gone != 89 {
		t.Errorf("%v%% of the gap is gone, want 89%%", gone)
	}
}

func TestCurveEdges(t *testing.T) {
	data := listing()
	for _, n := range []int{1, 2, 40, 41} {
		p := expect.Must(Curve(data, CurveParams{Split: Split{N: n, Holdout: 1000}, Repeats: 3, Intercept: true}))
		if p.Train != 0 || p.TrainSD != 0 || p.Rank != n || !(p.Validation > 4) {
			t.Errorf("n = %d should interpolate: %+v", n, p)
		}
	}
	if p := expect.Must(Curve(data, CurveParams{Split: Split{N: 3000, Holdout: 1000}, Repeats: 3})); p.TrainSD != 0 || p.ValidationSD != 0 {
		t.Errorf("the whole pool has no spread: %+v", p)
	}
	if p := expect.Must(Curve(data, CurveParams{Split: Split{N: 100, Holdout: 1000}, Repeats: 1})); !math.IsNaN(p.ValidationSD) {
		t.Errorf("one repeat has no standard deviation: %+v", p)
	}
	exact := expect.Must(Synthetic(SyntheticParams{Rows: 200, Features: 5}))
	if p := expect.Must(Curve(exact, CurveParams{Split: Split{N: 50, Holdout: 50}, Repeats: 3})); p.Train != 0 || p.Validation != 0 || p.HoldoutSE != 0 {
		t.Errorf("noiseless data leave no error: %+v", p)
	}
}

func TestRedundantFeaturesChangeNothing(t *testing.T) {
	data, params := listing(), CurveParams{Split: Split{N: 200, Holdout: 1000}, Repeats: 3, Intercept: true}
	want := expect.Must(Curve(data, params))
	data.Features = append(data.Features, data.Features[0], lstsq.Column{Name: "c", Values: slices.Repeat([]float64{0.1}, 4000)})
	if got := expect.Must(Curve(data, params)); !(math.Abs(got.Validation/want.Validation-1) < 1e-11) || got.Rank != 41 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCurveShapes(t *testing.T) {
	data := listing()
	at := func(n int, lambda float64) Point {
		return expect.Must(Curve(data, CurveParams{Split: Split{N: n, Holdout: 1000}, Repeats: 15, Lambda: lambda}))
	}
	if low, middle, high := at(50, 1e-4), at(50, 0.08), at(50, 10); middle.Validation > 0.8*min(low.Validation, high.Validation) || low.Train > middle.Train || middle.Train > high.Train {
		t.Errorf("the validation curve should dip while the training error rises: %+v %+v %+v", low, middle, high)
	}
	data.Features = data.Features[:3]
	if small, large := at(400, 0), at(3000, 0); large.Validation < 20 || small.Validation > 1.02*large.Validation {
		t.Errorf("with three features of forty the curve should be flat and bad: %+v %+v", small, large)
	}
}

func BenchmarkCurve(b *testing.B) {
	for _, collinear := range []bool{false, true} {
		data := expect.Must(Synthetic(SyntheticParams{Rows: 8000, Features: 60, NoiseSD: 2}))
		if collinear {
			data.Features[59] = data.Features[0]
		}
		b.Run(fmt.Sprint("collinear=", collinear), func(b *testing.B) {
			for b.Loop() {
				for _, n := range []int{400, 800, 1600, 3200, 6400} {
					expect.Must(Curve(data, CurveParams{Split: Split{N: n, Holdout: 1000}, Repeats: 40}))
				}
			}
		})
	}
}

func ExampleCurve() {
	data, _ := Synthetic(SyntheticParams{Rows: 4000, Features: 40, NoiseSD: 2, Seed: 5})
	p, _ := Curve(data, CurveParams{Split: Split{N: 400, Holdout: 1000}, Repeats: 15})
	fmt.Printf("train %.2f, validation %.2f\n", p.Train, p.Validation)
	// Output: train 3.67, validation 4.86
}
