package learning

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/models/lstsq"
)

func TestDescentEndsAtLeastSquares(t *testing.T) {
	data := expect.Must(Synthetic(SyntheticParams{Rows: 200, Features: 6, NoiseSD: 1}))
	for i := range data.Target.Values {
		data.Features[0].Values[i] *= 1e6
		data.Target.Values[i] += 3
	}
	data.Features = append(data.Features, lstsq.Column{Name: "c", Values: slices.Repeat([]float64{0.1}, 200)})
	for _, intercept := range []bool{false, true} {
		split := Split{N: 30, Holdout: 100, Shuffle: true, Seed: 7}
		steps, want := expect.Must(Training(data, TrainingParams{split, 1000, 1.99, intercept})), expect.Must(Curve(data, CurveParams{split, 1, 0, intercept}))
		if got := steps[1000]; !(math.Abs(got.Train-want.Train) < 1e-4 && math.Abs(got.Validation-want.Validation) < 1e-4) {
			t.Errorf("descent ends at %+v, want %+v", got, want)
		}
		if !slices.IsSortedFunc(steps[:200], func(a, b Step) int { return cmp.Compare(b.Train, a.Train) }) {
			t.Error("the training error rises")
		}
	}
}

func TestDescentInterpolatesToExactlyZero(t *testing.T) {
	for _, n := range []int{1, 10} {
		steps := expect.Must(Training(listing(), TrainingParams{Split{N: n, Holdout: 10}, 1000, 1, true}))
		if last := steps[1000]; last.Train != 0 || !(last.Validation > 0) {
			t.Errorf("n = %d: descent ends at %+v", n, last)
		}
	}
}

func ExampleTraining() {
	// With few rows to spare, the validation error turns upward while the training error still falls.
	data, _ := Synthetic(SyntheticParams{Rows: 4000, Features: 40, NoiseSD: 2, Seed: 5})
	steps, _ := Training(data, TrainingParams{Split: Split{N: 45, Holdout: 1000}, Steps: 5000, Rate: 1})
	best := slices.MinFunc(steps, func(a, b Step) int { return cmp.Compare(a.Validation, b.Validation) })
	for _, s := range []Step{steps[0], best, steps[5000]} {
		fmt.Printf("step %d: train %.2f, validation %.2f\n", s.Step, s.Train, s.Validation)
	}
	// Output:
	// step 0: train 67.89, validation 45.99
	// step 27: train 0.75, validation 9.26
	// step 5000: train 0.48, validation 17.77
}
