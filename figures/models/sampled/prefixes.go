package sampled

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/random"
)

// A Growth is one data set, to which examples are added one at a time. Both laws
// share its signal and nuisance, and neither γ nor its length changes a draw.
type Growth struct {
	Population
	Seed int64 `doc:"the random seed" default:"1" min:"0"`
}

// PrefixesParams are the arguments of [Prefixes].
type PrefixesParams struct {
	Growth
	NMax int `doc:"the most examples, at most d0" min:"1" max:"2e6"`
}

// Validate asks for n_max ≤ d0.
func (p PrefixesParams) Validate() error { return p.admit("n_max", p.NMax) }

// A PrefixesRow scores the first n examples.
type PrefixesRow struct {
	N int `doc:"training examples"`
	Errors
}

// Prefixes returns the errors at n = 1, …, n_max.
func Prefixes(p PrefixesParams) ([]PrefixesRow, error) {
	if err := model.Check(p); err != nil {
		return nil, err
	}
	grow := p.start()
	rows := make([]PrefixesRow, p.NMax)
	for i := range rows {
		rows[i] = PrefixesRow{i + 1, grow()}
	}
	return rows, nil
}

// start returns a function that adds an example and scores all so far. For Q = [s e]ᵀW⁻¹[s e],
// the Schur complement of W gives
//
//	Q += vvᵀ    v = ((sᵢ, eᵢ) − m)/√χ²(d0 − i + 1)    m ~ N(0, Q)
func (g Growth) start() func() Errors {
	shared, noise := random.New(g.Seed, sharedStream), random.New(g.Seed, noiseStream)
	labels, n := g.labels(), 0
	var plain, white pair
	return func() Errors {
		n++
		s, e := shared.Normal(), noise.Normal()
		along, across := shared.Normal(), noise.Normal()
		fresh := math.Sqrt(shared.ChiSquare(float64(g.D0 - n + 1)))
		ms, me := float64(white.length*along), float64(white.along*along)+float64(math.Sqrt(white.across)*across)
		plain.extend(s, e)
		white.extend((s-ms)/fresh, (e-me)/fresh)
		return labels.errors(n, plain, white)
	}
}

// extend gives both vectors one more entry, and rotates s back onto the first axis.
func (p *pair) extend(s, e float64) {
	length := math.Sqrt(portable.Square(p.length) + portable.Square(s))
	cos, sin := p.length/length, s/length
	*p = pair{
		length: length,
		along:  float64(cos*p.along) + float64(sin*e),
		across: p.across + portable.Square(float64(cos*e)-float64(sin*p.along)),
	}
}

type prefixSize struct {
	N int `doc:"training examples, at most d0" min:"1" max:"2e6"`
}

func preparePrefix(g Growth) (func(prefixSize) (Errors, error), error) {
	grow := g.start()
	var grown []Errors
	return func(size prefixSize) (Errors, error) {
		if err := g.admit("n", size.N); err != nil {
			return Errors{}, err
		}
		for len(grown) < size.N {
			grown = append(grown, grow())
		}
		return grown[size.N-1], nil
	}, nil
}

// FirstHitsParams are the arguments of [FirstHits].
type FirstHitsParams struct {
	PrefixesParams
	Target float64 `doc:"the test error to reach" above:"0"`
}

// A FirstHitsRow holds sample counts. One is nil if n_max examples are too few.
type FirstHitsRow struct {
	NBest   *int `doc:"the first n at which the best in span reaches the target; missing if none ≤ n_max does"`
	NInterp *int `doc:"the same for the interpolator, whose error may rise again near n = d0"`
}

// FirstHits returns the least n with test ≤ target among the rows of [Prefixes].
func FirstHits(p FirstHitsParams) (FirstHitsRow, error) {
	var row FirstHitsRow
	if err := model.Check(p); err != nil {
		return row, err
	}
	grow := p.start()
	for n := 1; n <= p.NMax && (row.NBest == nil || row.NInterp == nil); n++ {
		errors := grow()
		if row.NBest == nil && errors.TestBest <= p.Target {
			row.NBest = new(n)
		}
		if row.NInterp == nil && errors.TestInterp <= p.Target {
			row.NInterp = new(n)
		}
	}
	return row, nil
}
