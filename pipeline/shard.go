package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/refig/refig/pipeline/work"
)

// A shard is a run's share of each sweep, and what came of it.
type shard struct {
	share   work.Share
	tallies sync.Map // a pointTally by *node
}

type pointTally struct{ computed, left, total int }

// unfinished is the error of a sweep that has points left to other shards, and of all that reads it.
type unfinished struct{ *node }

func (u unfinished) Error() string { return u.String() + " is left to other shards" }

// Shard computes a share of the points that building the named figures, or all, would compute, and stores them in the cache.
// It publishes nothing. A table that waits on points of other shards is left for a later shard or build.
func (p *Project) Shard(ctx context.Context, share work.Share, names ...string) (*Report, error) {
	r := p.begin(ctx, computing)
	defer r.close()
	r.shard = &shard{share: share}
	figures, statuses, err := r.prepare(names)
	if err == nil {
		err = r.needCache()
	}
	if err != nil {
		return nil, r.explain(err)
	}
	report := &Report{Figures: make([]Figure, len(figures)), Files: []File{}}
	r.each(len(figures), func(i int) {
		report.Figures[i] = r.shardFigure(figures[i], statuses[i])
		if ctx.Err() == nil {
			r.finished(report.Figures[i])
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return report, nil
}

func (r *run) needCache() error {
	if r.pool.Cache == nil {
		return errors.New("the project's .refig cannot be used as a cache; name a folder with --cache")
	}
	return nil
}

func (r *run) shardFigure(f *figure, s *status) Figure {
	if s.fresh() {
		return f.newReport(Fresh)
	}
	report, nodes := f.newReport(Cached), upstream(f.nodes...)
	errs := make([]error, len(nodes))
	r.each(len(nodes), func(i int) { errs[i] = r.shardTable(f, nodes[i]) })
	for i, n := range nodes {
		if value, ok := r.shard.tallies.Load(n); ok {
			t := value.(pointTally)
			reason := fmt.Sprintf("%s: computed %d of %d points", n.nameIn(f), t.computed, t.total)
			if t.left > 0 {
				reason += fmt.Sprintf(", and left %d to other shards", t.left)
			}
			report.Reasons = append(report.Reasons, reason)
			if t.computed > 0 {
				report.Computed = append(report.Computed, n.nameIn(f))
			}
		}
		awaited, ok := errors.AsType[unfinished](errs[i])
		if !ok {
			report.Errors.Add(r.locate(errs[i]))
			continue
		}
		report.State = Partial
		if awaited.node != n {
			report.Reasons = append(report.Reasons, fmt.Sprintf("%s: deferred until %s is finished", n.nameIn(f), awaited.nameIn(f)))
		}
	}
	slices.Sort(report.Computed)
	if len(report.Errors) > 0 {
		report.State = Failed
	}
	return report
}

// shardTable asks for as much of a table as building a figure would.
func (r *run) shardTable(f *figure, n *node) error {
	entry, err := n.entry()
	needsRows := func(s *sheet) bool { return s.node == n && s.whole == nil && r.reusable(s, entry.Hash) == nil }
	if err == nil && slices.ContainsFunc(f.sheets, needsRows) {
		_, err = n.rows()
	}
	return err
}

func (r *run) computeShare(n *node, job *work.Job, ledger *work.Ledger) error {
	share, before := r.shard.share, ledger.Left()
	if n.feedsSweep && job.Len() == 1 { // every shard needs it
		share = work.Share{K: 1, N: 1}
	}
	if err := ledger.Compute(r.ctx, share); err != nil {
		return n.pointFailure(err, job.Points)
	}
	computed := before - ledger.Left()
	if ledger.Left() > 0 { // the others may have finished meanwhile
		ledger.Collect()
	}
	r.shard.tallies.Store(n, pointTally{computed, ledger.Left(), job.Len()})
	if ledger.Left() > 0 {
		return unfinished{n}
	}
	return nil
}
