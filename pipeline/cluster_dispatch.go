package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/batch"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/trust"
	"github.com/refig/refig/pipeline/work"
)

const (
	defaultTasks   = 100
	defaultRetries = 2
	trialTime      = 2 * time.Second // a model that needs less is not worth a place in a queue
)

// A dispatch has a sweep's missing points computed by workers, and collects them from the cache.
type dispatch struct {
	*run
	node   *node
	job    *work.Job
	ledger *work.Ledger
	family manifest.Inputs
	input  *table.Table
}

func (d *dispatch) finish() error {
	// A command may need what only the cluster's nodes have, so it gets no trial.
	if d.ledger.Left() > 0 && d.node.model != nil {
		if err := d.round(d.try, false); err != nil {
			return err
		}
	}
	retries := *cmp.Or(d.settings.Slurm.Retries, new(defaultRetries))
	for attempt := 0; d.ledger.Left() > 0; attempt++ {
		if attempt > 0 {
			d.notice("%s: tasks ended with %s unfinished; retry %d of %d", d.node, plural.Count(d.ledger.Left(), "point"), attempt, retries)
		}
		if err := d.round(d.cluster.Run, attempt == retries); err != nil {
			return err
		}
	}
	return nil
}

// try gives a batch a moment on one core of this machine. That takes a process, since a model cannot be stopped within a point.
func (d *dispatch) try(ctx context.Context, b batch.Batch) error {
	return d.pool.With(ctx, func() error {
		ctx, stop := context.WithTimeout(ctx, trialTime)
		defer stop()
		worker := exec.CommandContext(ctx, b.Command[0], append(b.Command[1:], "--jobs=1", "1/1")...)
		_ = worker.Run() // what it finished is in the cache, and any complaint in the batch's folder
		return nil
	})
}

// round has the missing points computed once. Unless it is the last, it is no error if some are still missing.
func (d *dispatch) round(compute func(context.Context, batch.Batch) error, last bool) error {
	if err := d.needCache(); err != nil {
		return err
	}
	scratch, err := d.pool.Cache.Scratch()
	if err != nil {
		return fmt.Errorf("cannot write to the cache: %w", err)
	}
	points, units := d.ledger.Missing(work.Share{})
	b, err := d.newBatch(scratch.Dir, points, len(units))
	if err == nil {
		err = d.follow(compute, b)
	}
	var mistake *diag.Error
	var log string
	switch c := batch.FirstComplaint(scratch.Dir); {
	case d.ctx.Err() != nil:
		err = d.ctx.Err()
	case c != nil:
		mistake, log = d.explainComplaint(c, points), batch.Log(scratch.Dir, c.Task)
	case err != nil:
		err = d.node.failure(err)
	case last && d.ledger.Left() > 0:
		mistake, log = d.giveUp(), batch.LongestLog(scratch.Dir)
	}
	if mistake == nil {
		scratch.Remove()
		return err
	}
	if d.quoteLog(mistake, log) {
		scratch.Keep()
	} else {
		scratch.Remove()
	}
	return mistake
}

func (d *dispatch) newBatch(dir string, points []int, units int) (batch.Batch, error) {
	program, err := os.Executable()
	if err != nil {
		return batch.Batch{}, err
	}
	hash, err := d.writeOrder(dir, points)
	resources := d.settings.Slurm
	resources.CPUs = max(1, resources.CPUs)
	flags := []string{"--directory=" + d.Root, "--cache=" + d.pool.Cache.Dir, fmt.Sprint("--jobs=", resources.CPUs)}
	return batch.Batch{
		Command:   slices.Concat([]string{program, WorkerCommand}, flags, []string{dir, string(hash)}),
		Tasks:     min((units+resources.CPUs-1)/resources.CPUs, cmp.Or(resources.Tasks, defaultTasks)),
		Dir:       dir,
		Resources: resources,
		Tell:      func(news string) { d.notice("%s: %s", d.node, news) },
	}, err
}

func (d *dispatch) writeOrder(dir string, points []int) (manifest.Hash, error) {
	var e cache.Encoder
	e.Table(d.job.Points.Take(points))
	if d.input != nil {
		e.Table(d.input)
	}
	o := batch.Order{Release: Release, Figure: d.node.fig.Name, Table: d.node.name, Family: d.family, Rows: e.Bytes}
	for grant := range d.granted.Range {
		o.Grants = append(o.Grants, grant.(trust.Grant))
	}
	return o.Write(dir)
}

// follow collects points while a batch runs, ever less often, and cancels it once a worker complains.
func (d *dispatch) follow(compute func(context.Context, batch.Batch) error, b batch.Batch) error {
	const shortest, longest = time.Second, 30 * time.Second
	ctx, cancel := context.WithCancel(d.ctx)
	defer cancel()
	ended := make(chan error, 1)
	go func() { ended <- compute(ctx, b) }()
	for started, told := time.Now(), -1; ; {
		select {
		case err := <-ended:
			d.pool.Cache.Refresh(d.job.Family)
			_ = cache.Refresh(b.Dir) // then a complaint is met again in the next round
			d.ledger.Collect()
			if told >= 0 {
				d.job.Progress(d.job.Len()-d.ledger.Left(), d.job.Len())
			}
			return err
		case <-time.After(min(max(shortest, time.Since(started)/20), longest)):
		}
		d.ledger.Collect()
		if done := d.job.Len() - d.ledger.Left(); done != told && d.job.Progress != nil {
			told = done
			d.job.Progress(done, d.job.Len())
		}
		if batch.FirstComplaint(b.Dir) != nil {
			cancel()
		}
	}
}

func (d *dispatch) explainComplaint(c *batch.Complaint, points []int) *diag.Error {
	n := d.node
	if c.Point < 0 || c.Point >= len(points) {
		return n.At.Key(n.Source()).Errorf("%s: %s", n.name, c.Message)
	}
	cause := errors.New(c.Message)
	if c.Blamed != nil {
		cause = c.Blamed
	}
	return diag.All(n.pointFailure(&model.PointError{Point: points[c.Point], Err: cause}, d.job.Points))[0]
}

func (d *dispatch) giveUp() *diag.Error {
	n := d.node
	return n.At.Key(n.Source()).Errorf("%s: %d of %d points are unfinished, and no retry is left", n.name, d.ledger.Left(), d.job.Len()).
		Hintf("raise time or memory under [slurm], and check that the nodes see refig, the project and the cache")
}

// quoteLog adds the end of a task's log to a mistake, and reports whether the mistake names the file.
func (d *dispatch) quoteLog(mistake *diag.Error, log string) bool {
	const mostLines = 20
	content, err := os.ReadFile(log)
	if err != nil {
		return false
	}
	lines := strings.Split(strings.TrimSpace(string(content)), "\n")
	kept, heading := d.mode != verifying, "the task's log"
	if kept {
		heading += ", " + log
	}
	mistake.Message += "\n" + heading + ":\n  " + strings.Join(lines[max(0, len(lines)-mostLines):], "\n  ")
	return kept
}
