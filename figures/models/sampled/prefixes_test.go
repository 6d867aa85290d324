package sampled

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestPrefixesHaveTheJointLawOfOneExplicitDataSet(t *testing.T) {
	const draws = 4000
	for _, p := range []Population{{Sensor, 6, 3}, {IID, 6, 3}} {
		rng := rand.New(rand.NewPCG(3, 4))
		var got, want [4][]Errors
		summary := func(into *[4][]Errors, first, middle, last Errors) {
			change := Errors{
				last.TestBest / middle.TestBest, last.TestInterp / middle.TestInterp,
				last.TrainBest / middle.TrainBest, last.TrainBestRaw / middle.TrainBestRaw,
			}
			for i, e := range []Errors{first, middle, last, change} {
				into[i] = append(into[i], e)
			}
		}
		for seed := range int64(draws) {
			rows, data := expect.Must(Prefixes(PrefixesParams{Growth{p, seed}, p.D0})), explicit(rng, p, p.D0)
			summary(&got, rows[0].Errors, rows[3].Errors, rows[5].Errors)
			summary(&want, data.errors(1), data.errors(4), data.errors(6))
		}
		for i, name := range []string{"n = 1", "n = 4", "n = d0", "the change"} {
			sameErrors(t, p.Law+" "+name, got[i], want[i])
		}
	}
}

func TestAPrefixKeepsItsDraw(t *testing.T) {
	growth := Growth{Population{Sensor, 500, 10}, 7}
	long := expect.Must(Prefixes(PrefixesParams{growth, 500}))
	if !slices.Equal(expect.Must(Prefixes(PrefixesParams{growth, 40})), long[:40]) {
		t.Error("n_max changed a prefix")
	}
	at := expect.Must(preparePrefix(growth))
	for _, n := range []int{30, 500, 1} {
		if expect.Must(at(prefixSize{n})) != long[n-1].Errors {
			t.Errorf("sampled.prefix differs at n = %d", n)
		}
	}
	for i, row := range expect.Must(Prefixes(PrefixesParams{Growth{Population{IID, 500, 4}, 7}, 100})) {
		near(t, "Q_ss under another law and γ", (1/row.TestBest-1)/16, (0.9/(long[i].TestBest-0.1)-1)/100, 1e-9)
	}
}

func TestFirstHitsComeBeforeTheErrorRisesAgain(t *testing.T) {
	p := PrefixesParams{Growth{Population{Sensor, 2000, 101}, 1}, 2000}
	rows, hits := expect.Must(Prefixes(p)), expect.Must(FirstHits(FirstHitsParams{p, 0.1}))
	best := slices.IndexFunc(rows, func(r PrefixesRow) bool { return r.TestBest <= 0.1 })
	interp := slices.IndexFunc(rows, func(r PrefixesRow) bool { return r.TestInterp <= 0.1 })
	if *hits.NBest != best+1 || *hits.NInterp != interp+1 || rows[1999].TestInterp <= 0.1 {
		t.Errorf("hits at %d and %d, want %d and %d", *hits.NBest, *hits.NInterp, best+1, interp+1)
	}
	if below := expect.Must(FirstHits(FirstHitsParams{p, 0.001})); below != (FirstHitsRow{}) {
		t.Error("a target below the floor was hit")
	}
}
