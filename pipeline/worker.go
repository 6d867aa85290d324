package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
	"github.com/refig/refig/pipeline/trust"
	"github.com/refig/refig/pipeline/work"
)

// WorkerCommand is the subcommand by which a task calls [Project.Work].
const WorkerCommand = "worker"

// The files of a batch's folder, besides logs.
const (
	orderFile       = "order.json"
	complaintSuffix = ".complaint"
)

// An order tells workers what to compute. They get its hash from the scheduler, so no one who shares the cache can change it.
type order struct {
	Release, Figure, Table string
	Family                 manifest.Inputs
	Grants                 []trust.Grant // those that the submitter has used: a worker has no others
	Rows                   []byte        // the points, and then any input table
}

// A complaint is a worker's failure that another attempt would meet again.
type complaint struct {
	Task    int
	Point   int // among the order's, or -1
	Message string
	Blamed  *model.ParamError
}

func (d *dispatch) writeOrder(dir string, points []int) (manifest.Hash, error) {
	var e cache.Encoder
	if e.Table(d.job.Points.Take(points)); d.input != nil {
		e.Table(d.input)
	}
	o := order{Release: Release, Figure: d.node.fig.Name, Table: d.node.name, Family: d.family, Rows: e.Bytes}
	for grant := range d.granted.Range {
		o.Grants = append(o.Grants, grant.(trust.Grant))
	}
	content, _ := json.Marshal(o) // it holds nothing that cannot be encoded
	return manifest.HashOf(content), os.WriteFile(filepath.Join(dir, orderFile), content, 0o600)
}

// firstComplaint returns the complaint about the earliest point, or nil.
func firstComplaint(dir string) (first *complaint) {
	entries, _ := os.ReadDir(dir) // no folder, no complaints
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), complaintSuffix) {
			continue
		}
		var c complaint
		content, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err == nil && json.Unmarshal(content, &c) == nil && (first == nil || c.Point < first.Point) {
			first = &c
		}
	}
	return first
}

// Work computes one task's share of the order in a batch's folder, into the cache that the options name.
// It refuses if the table's code or inputs are not the submitter's. A failure is also left in the folder, for the submitter.
func (p *Project) Work(ctx context.Context, dir string, hash manifest.Hash, share work.Share) error {
	err := p.fulfil(ctx, dir, hash, share)
	if err == nil || ctx.Err() != nil {
		return ctx.Err()
	}
	c := complaint{Task: share.K, Point: -1, Message: err.Error()}
	if failed, ok := errors.AsType[*model.PointError](err); ok {
		c.Point = failed.Point
		c.Blamed, _ = errors.AsType[*model.ParamError](err)
	}
	content, _ := json.Marshal(c) // it holds nothing that cannot be encoded
	if writeErr := os.WriteFile(filepath.Join(dir, strconv.Itoa(share.K)+complaintSuffix), content, 0o600); writeErr != nil {
		return errors.Join(err, writeErr)
	}
	return ErrComplained
}

// ErrComplained is returned by [Project.Work] once it has left its failure for the submitter to show.
var ErrComplained = errors.New("the task failed, and has told the submitter why")

func (p *Project) fulfil(ctx context.Context, dir string, hash manifest.Hash, share work.Share) error {
	var o order
	content, err := os.ReadFile(filepath.Join(dir, orderFile))
	if err != nil {
		return err
	}
	if manifest.HashOf(content) != hash || json.Unmarshal(content, &o) != nil {
		return errors.New("a worker refused the work: its order was altered")
	}
	untrusted := *p
	untrusted.options.Trust = false
	r := untrusted.begin(ctx, verifying) // a worker believes no record either
	defer r.close()
	r.grants, r.out = func() []trust.Grant { return o.Grants }, &sidecar.Folder{}
	if r.pool.Cache, err = cache.Open(r.options.Cache); err != nil {
		return err
	}
	job, err := r.accept(&o)
	if err != nil {
		return fmt.Errorf("a worker refused the work: %w", err)
	}
	if err = r.pool.Start(job).Compute(ctx, share); err != nil && job.Stoppable {
		r.awaitSignal()
	}
	return err
}

// awaitSignal follows a command's failure. A scheduler that ends a task may signal the command a moment before the worker, and then it did not fail.
func (r *run) awaitSignal() {
	select {
	case <-r.ctx.Done():
	case <-time.After(time.Second):
	}
}

// accept returns an order's job, if the table has the same inputs here as it had for the submitter.
func (r *run) accept(o *order) (*work.Job, error) {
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
