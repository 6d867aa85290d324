package pipeline

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/batch"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
	"github.com/refig/refig/pipeline/trust"
	"github.com/refig/refig/pipeline/work"
)

// WorkerCommand is the subcommand by which a task calls [Project.Work].
const WorkerCommand = "worker"

// Work computes one task's share of the order in a batch's folder, into the cache that the options name.
// It refuses if the table's code or inputs are not the submitter's. A failure is also left in the folder, for the submitter.
func (p *Project) Work(ctx context.Context, dir string, hash manifest.Hash, share work.Share) error {
	err := p.fulfil(ctx, dir, hash, share)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	if writeErr := batch.Complain(dir, share.K, err); writeErr != nil {
		return errors.Join(err, writeErr)
	}
	return errComplained
}

// errComplained is what Work returns once it has left its failure for the submitter to show.
var errComplained = errors.New("the task failed, and has told the submitter why")

func (p *Project) fulfil(ctx context.Context, dir string, hash manifest.Hash, share work.Share) error {
	o, err := batch.ReadOrder(dir, hash)
	if err != nil {
		return err
	}
	untrusted := *p
	untrusted.options.Trust = false
	r := untrusted.begin(ctx, verifying) // a worker believes no record either
	defer r.close()
	r.grants, r.out = func() []trust.Grant { return o.Grants }, &sidecar.Folder{}
	if r.pool.Cache, err = cache.Open(r.options.Cache); err != nil {
		return err
	}
	job, err := r.accept(o)
	if err != nil {
		return fmt.Errorf("a worker refused the work: %w", err)
	}
	if err = r.pool.Start(job).Compute(ctx, share); err != nil && job.Stoppable {
		r.awaitSignal()
	}
	return err
}

// awaitSignal follows a command's failure. A scheduler that ends a task may signal the command a moment before the worker,
// and then it did not fail.
func (r *run) awaitSignal() {
	select {
	case <-r.ctx.Done():
	case <-time.After(time.Second):
	}
}

// accept returns an order's job, if the table has the same inputs here as it had for the submitter.
func (r *run) accept(o *batch.Order) (*work.Job, error) {
	if o.Release != Release {
		return nil, fmt.Errorf("it is refig %s, and the submitter %s", Release, o.Release)
	}
	if err := r.readSettings(); err != nil {
		return nil, err
	}
	figures, err := r.load([]string{o.Figure})
	if err != nil {
		return nil, err
	}
	n := figures[0].node(o.Table)
	if n == nil || n.fig.Spoilt(n.At) {
		return nil, errors.Join(fmt.Errorf("%s has changed since the work was submitted", figures[0].At.File), figures[0].mistakes.Err())
	}
	s := &survey{source: manifest.Inputs{}, steps: manifest.Inputs{}}
	if err := r.listInputs(n, s); err != nil {
		r.awaitSignal() // it may have run a version command
		return nil, err
	}
	n.survey = func() *survey { return s }

	// The order carries the rows of other tables, so a worker computes none of those.
	d, family := cache.Decoder{Bytes: o.Rows}, familyOf(s.source)
	var input *table.Table
	g := grid{points: d.Table()}
	if len(g.points.Columns) == 0 {
		g.points = nil
	}
	if n.Input != "" {
		input = d.Table()
		family[manifest.Table+"input"] = string(hashOf(input))
	}
	if changes := family.Changes(o.Family); len(changes) > 0 {
		return nil, fmt.Errorf("its code or inputs differ from the submitter's: %s", strings.Join(changes, "; "))
	}
	job, err := r.job(n, g, input)
	if err == nil {
		job.Family = family.Key()
	}
	return job, err
}
