package spike

import (
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestPublishedRedistribution(t *testing.T) {
	row := expect.Must(Redistribution(Transfer{Design{4, 900, 30}, 0.75, 1}))
	for want, got := range map[string]float64{
		"0.0146": row.AlphaFirst, "0.00208": row.AlphaSecond, "0.00833": row.AlphaEqual,
		"56.3": row.TrainEqual, "0.250": row.TestEqual,
		"72.1": row.Train, "0.320": row.Test,
		"15.8": row.TrainExtra, "0.0703": row.TestExtra,
	} {
		printed(t, got, want)
	}
}

func TestRedistributionMatchesTheFullFeatureSpace(t *testing.T) {
	for _, d := range smallDesigns[2:] {
		transfer := Transfer{d, -1.7, 0.6}
		alpha := constant(d.N, 0)
		for _, w := range expect.Must(Weights(transfer)) {
			alpha.SetVec(w.Example-1, w.Alpha)
		}
		test, train := score(d, times(examples(d), alpha))
		row := expect.Must(Redistribution(transfer))
		near(t, "test", row.Test, test)
		near(t, "train", row.Train, train)
	}
}
