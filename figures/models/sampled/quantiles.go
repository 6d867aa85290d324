package sampled

import (
	"math"
	"runtime"
	"sync"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/parallel"
	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/random"
)

// QuantilesParams are the arguments of [Quantiles].
type QuantilesParams struct {
	Population
	N     int       `doc:"training examples, at most d0" min:"1"`
	Draws int       `doc:"independent training sets; each takes 32 bytes" min:"1" max:"5e7"`
	Probs []float64 `doc:"the probabilities of the quantiles" default:"0.25, 0.5, 0.75" min:"0" max:"1"`
	Seed  int64     `doc:"the random seed; each n has its own stream, and γ changes no draw" default:"1" min:"0"`
}

// Validate asks for n ≤ d0 and for a probability.
func (p QuantilesParams) Validate() error {
	if len(p.Probs) == 0 {
		return model.Errorf("probs", "probs must hold a probability")
	}
	return p.admit("n", p.N)
}

// A QuantilesRow holds one quantile of each error, taken separately.
type QuantilesRow struct {
	Prob float64 `doc:"the probability"`
	Errors
}

// block is how many draws share a stream. Cores divide blocks, so their number changes no draw.
const block = 1 << 16

// Quantiles estimates quantiles of the errors, by NumPy's linear rule.
// Block b of the draws comes from NumPy's default_rng([seed, 1, n, b]).
func Quantiles(p QuantilesParams) ([]QuantilesRow, error) {
	if err := model.Check(p); err != nil {
		return nil, err
	}
	space := scratch.Get().(*[4][]float64)
	defer scratch.Put(space)
	var columns [4][]float64
	for i := range columns {
		if len(space[i]) < p.Draws {
			space[i] = make([]float64, p.Draws)
		}
		columns[i] = space[i][:p.Draws]
	}

	blocks, labels := (p.Draws+block-1)/block, p.labels()
	workers := min(blocks, runtime.GOMAXPROCS(0))
	parallel.Each(blocks, workers, func(b int) {
		rng := random.New(p.Seed, marginalStream, int64(p.N), int64(b))
		for i := b * block; i < min((b+1)*block, p.Draws); i++ {
			plain, white := drawPairs(rng, float64(p.N), float64(p.D0), labels.k > 0)
			e := labels.errors(p.N, plain, white)
			columns[0][i], columns[1][i], columns[2][i], columns[3][i] = e.TestBest, e.TestInterp, e.TrainBest, e.TrainBestRaw
		}
	})
	var q [4][]float64
	parallel.Each(len(q), workers, func(i int) { q[i] = portable.Quantiles(columns[i], p.Probs...) })

	rows := make([]QuantilesRow, len(p.Probs))
	for i, prob := range p.Probs {
		rows[i] = QuantilesRow{prob, Errors{q[0][i], q[1][i], q[2][i], q[3][i]}}
	}
	return rows, nil
}

// scratch spares each point of a sweep the clearing of fresh memory.
var scratch = sync.Pool{New: func() any { return new([4][]float64) }}

// drawPairs draws one training set. In a basis that starts with the plane of s and e,
//
//	s = (√χ²ₙ, 0)    e = (N, √χ²ₙ₋₁)
//
// and W⁻¹ acts on that plane as the inverse of a 2 × 2 Wishart matrix. Its triangular
// factor has u₁ = √χ²(d0 − n + 1), u₂ = √χ²(d0 − n + 2) and a normal v, and maps w to
//
//	w₂′ = w₂/u₂    w₁′ = (w₁ − v·w₂′)/u₁
func drawPairs(rng *random.Stream, n, d0 float64, noisy bool) (plain, white pair) {
	plain.length = math.Sqrt(rng.ChiSquare(n))
	overU1 := 1 / math.Sqrt(rng.ChiSquare(d0-n+1))
	white.length = plain.length * overU1
	if noisy {
		plain.across = rng.ChiSquare(n - 1)
		white.across = plain.across / rng.ChiSquare(d0-n+2)
		plain.along = rng.Normal()
		white.along = (plain.along - float64(rng.Normal()*math.Sqrt(white.across))) * overU1
	}
	return plain, white
}
