package learning

import (
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/lstsq"
	"github.com/refig/refig/figures/random"
	"github.com/refig/refig/figures/table"
)

// A Split divides the rows into a holdout, which is the same at every size, and a pool from which n are drawn to fit.
type Split struct {
	N       int   `min:"1" doc:"training rows"`
	Holdout int   `min:"1" doc:"how many of the last rows are kept for validation"`
	Shuffle bool  `default:"false" doc:"permute the rows first; needed if they are sorted"`
	Seed    int64 `min:"0" max:"1e18" default:"0" doc:"training rows are drawn by NumPy's default_rng(seed + n), and shuffled by default_rng(seed)"`
}

// divide checks the data, and returns the rows of the pool and of the holdout.
func (s Split) divide(data lstsq.Data) (pool, holdout []int, err error) {
	if err := data.Check(); err != nil {
		return nil, nil, err
	}
	count := len(data.Target.Values)
	size := count - s.Holdout
	switch {
	case len(data.Features) == 0:
		return nil, nil, model.Errorf("features", "there are no features")
	case size < 1:
		return nil, nil, model.Errorf("holdout", "holdout = %d leaves nothing to train on: the input has %d complete rows",
			s.Holdout, count)
	case s.N > size:
		return nil, nil, model.Errorf("n", "n must be at most %d, not %d: the input has %d complete rows, and holdout takes %d",
			size, s.N, count, s.Holdout)
	}
	var rows []int
	if s.Shuffle {
		rows = random.New(s.Seed).Permutation(count)
	} else {
		rows = table.Rows(count)
	}
	return rows[:size], rows[size:], nil
}

// sampler returns a function that draws n rows of the pool, anew at each call.
func (s Split) sampler(pool []int) func() []int {
	stream := random.New(s.Seed + int64(s.N))
	return func() []int {
		rows := stream.Choice(len(pool), s.N)
		for i, choice := range rows {
			rows[i] = pool[choice]
		}
		return rows
	}
}
