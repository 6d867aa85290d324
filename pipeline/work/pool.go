// Package work runs the points of sweeps on every core, and caches them as they finish.
// A result never depends on the number of workers, or on which points came from the cache.
package work

import (
	"context"
	"errors"
	"slices"

	"github.com/refig/refig/figures/group"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
)

// A Job is one sweep.
type Job struct {
	Family manifest.Key // all that decides a point's rows, except the point
	Points *table.Table // a row for each; with no columns, there is one point

	Shared    []*table.Column // if Staged, points that agree in these run together
	Staged    bool
	Single    bool // points may differ in their columns, so each is a piece of its own
	Stoppable bool // Run returns promptly once its context ends; otherwise it is abandoned

	Run      func(ctx context.Context, points *table.Table) (model.Result, error)
	Progress func(done, total int) // may be nil
}

// An Outcome is a job's rows, one point after another.
type Outcome struct {
	Rows   *table.Table
	Counts []int          // how many rows each point gave
	Notes  map[string]int // how many points made each
	Ran    int            // how many points were not in the cache
}

// A Share is part K of N of each job, counted from 1. The zero Share is all of it.
type Share struct{ K, N int }

// ErrIncomplete is returned for a share of a job, while other shares are not in the cache.
var ErrIncomplete = errors.New("other shares are not finished")

// A Pool is the workers that all jobs and other heavy work share.
type Pool struct {
	Cache *cache.Cache
	Force bool // compute even what the cache has
	slots chan struct{}
}

// NewPool returns a pool of some workers.
func NewPool(workers int, c *cache.Cache) *Pool {
	return &Pool{Cache: c, slots: make(chan struct{}, workers)}
}

// With runs f in a worker's turn. f must not wait for other work.
func (p *Pool) With(ctx context.Context, f func() error) error {
	select {
	case <-ctx.Done():
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return f()
}

// Do computes those points of its share of a job that the cache lacks.
// If some fail, it returns the error of the first, as a *model.PointError.
func (p *Pool) Do(ctx context.Context, job *Job, share Share) (Outcome, error) {
	results := make([]found, max(1, job.Points.Len()))
	if p.Force {
		p.Cache.Forget(job.Family)
	} else {
		recall(p.Cache, job, results)
	}
	r := &runner{pool: p, job: job, results: results, mustStore: share.N > 0}
	r.plan(share)
	if err := r.run(ctx); err != nil {
		return Outcome{}, err
	}
	if slices.ContainsFunc(results, func(f found) bool { return f.piece == nil }) {
		return Outcome{Ran: len(r.order)}, ErrIncomplete
	}
	outcome, err := assemble(results)
	outcome.Ran = len(r.order)
	return outcome, err
}

// plan lists the missing points of a share, unit by unit. A unit is a point or, for a staged job, all that share a first stage.
func (r *runner) plan(share Share) {
	add := func(unit int, points ...int) {
		// The family staggers the shares, so that jobs of one point do not all fall to the first.
		if share.N > 0 && (unit+int(r.job.Family[0])+int(r.job.Family[1])*16)%share.N != share.K-1 {
			return
		}
		before := len(r.order)
		for _, point := range points {
			if r.results[point].piece == nil {
				r.order = append(r.order, point)
			}
		}
		if len(r.order) > before {
			r.ends = append(r.ends, len(r.order))
		}
	}
	all := make([]int, len(r.results))
	for i := range all {
		all[i] = i
	}
	switch {
	case !r.job.Staged:
		for _, point := range all {
			add(point, point)
		}
	case len(r.job.Shared) == 0:
		add(0, all...)
	default:
		for unit, points := range group.By(r.job.Shared...) {
			add(unit, points...)
		}
	}
}
