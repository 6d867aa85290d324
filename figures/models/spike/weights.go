package spike

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
)

// MaxWeights is the most examples that [Weights] lists.
const MaxWeights = 1_000_000

// A Transfer moves weight from the second example to the first, which leaves the signal response as it was.
type Transfer struct {
	Design
	Moved float64 `doc:"the weight moved from the second example to the first, in equal shares"`
	R     float64 `doc:"signal response" default:"1"`
}

// Validate asks for two examples.
func (t Transfer) Validate() error {
	if t.N < 2 {
		return model.Errorf("n", "n must be ≥ 2 for weight to move, not %d", t.N)
	}
	return t.Design.Validate()
}

// A RedistributionRow compares equal weights with unequal ones.
type RedistributionRow struct {
	AlphaEqual  float64 `doc:"an equal share of the weight, r/(nγ)"`
	AlphaFirst  float64 `doc:"the first example's weight after the move"`
	AlphaSecond float64 `doc:"the second example's weight after the move"`
	TestEqual   float64 `doc:"test error with equal weights"`
	TrainEqual  float64 `doc:"training error with equal weights"`
	Test        float64 `doc:"test error after the move"`
	Train       float64 `doc:"training error after the move"`
	TestExtra   float64 `doc:"what the move adds to the test error"`
	TrainExtra  float64 `doc:"what the move adds to the training error"`
}

// Redistribution returns the price of weights that differ by δᵢ from equal ones:
//
//	Δtest = d0·Σδᵢ²    Δtrain = d0²/n·Σδᵢ²
func Redistribution(t Transfer) (RedistributionRow, error) {
	if err := model.Check(t); err != nil {
		return RedistributionRow{}, err
	}
	equal, share, d0 := t.ray().At(t.R), t.share(t.R), float64(t.D0)
	testExtra := float64(2 * d0 * portable.Square(t.Moved*share))
	trainExtra := testExtra * d0 / float64(t.N)
	return RedistributionRow{
		AlphaEqual: share, AlphaFirst: (1 + t.Moved) * share, AlphaSecond: (1 - t.Moved) * share,
		TestEqual: equal.Test, TestExtra: testExtra, Test: equal.Test + testExtra,
		TrainEqual: equal.Train, TrainExtra: trainExtra, Train: equal.Train + trainExtra,
	}, nil
}

// A WeightsRow holds one example's weight.
type WeightsRow struct {
	Example    int     `doc:"the example, from 1"`
	Alpha      float64 `doc:"its weight after the move"`
	AlphaEqual float64 `doc:"its weight before"`
}

// Weights returns the weights of [Redistribution], example by example.
func Weights(t Transfer) ([]WeightsRow, error) {
	moved, err := Redistribution(t)
	if err != nil {
		return nil, err
	}
	if t.N > MaxWeights {
		return nil, model.Errorf("n", "n must be ≤ %d for every weight to be listed, not %d", MaxWeights, t.N)
	}
	rows := make([]WeightsRow, t.N)
	for i := range rows {
		rows[i] = WeightsRow{i + 1, moved.AlphaEqual, moved.AlphaEqual}
	}
	rows[0].Alpha, rows[1].Alpha = moved.AlphaFirst, moved.AlphaSecond
	return rows, nil
}
