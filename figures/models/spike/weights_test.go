package spike

import "testing"

func TestPublishedRedistribution(t *testing.T) {
	row := must(Redistribution(Transfer{Design{4, 900, 30}, 0.75, 1}))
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
		for _, w := range must(Weights(transfer)) {
			alpha.SetVec(w.Example-1, w.Alpha)
		}
		test, train := score(d, times(examples(d), alpha))
		row := must(Redistribution(transfer))
		near(t, "test", row.Test, test)
		near(t, "train", row.Train, train)
	}
}

func TestPublishedMode(t *testing.T) {
	rows := must(Modes(ModesParams{80, []float64{43, 48}, []float64{0.42}}))
	printed(t, rows[0].Test, "607")
	near(t, "eigenvalue", rows[0].Eigenvalue, 3440)
	near(t, "train", rows[0].Train, 3440*3440*0.42*0.42/80)
	near(t, "the second factor", rows[1].Train/rows[1].Test, 48)
}
