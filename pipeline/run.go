package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/parallel"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/pipeline/batch"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/disk"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
	"github.com/refig/refig/pipeline/trust"
	"github.com/refig/refig/pipeline/work"
)

// A mode is what a run may do and believe.
type mode int

const (
	looking   mode = iota // computes nothing and runs no command
	computing             // fills the cache, and leaves out/ alone
	building              // publishes too
	verifying             // believes no cache and no record, and writes nothing
)

// A run is one command's view of a project.
type run struct {
	*Project
	ctx   context.Context
	mode  mode
	force bool

	shard   *shard        // set if the run computes only a share of each sweep
	cluster batch.Cluster // set if sweeps are sent to one

	opened func(out string) // these two are as in BuildOptions
	shelf  *sidecar.Shelf

	disk     *disk.Root
	local    *cache.Cache // .refig, which also remembers what the last run saw
	pool     *work.Pool
	lock     *flock.Flock
	settings *spec.Settings
	out      *sidecar.Folder
	configs  map[string]string // each figure's file
	figures  map[string]*figure

	rescuing sync.Mutex
	rescued  []sidecar.Rescue

	grants     func() []trust.Grant
	trustUsed  atomic.Bool
	granted    sync.Map // the grants that the run has used
	known      func() recorded
	fonts      func() (manifest.Inputs, error)
	sources    memo[manifest.Key, sourced]
	code       *cache.Codebook
	inputFiles memo[string, *inputFile]
	probes     memo[manifest.Key, string]
	locators   memo[string, *spec.Locator]
}

// begin starts a run without reading the project. The caller closes it.
func (p *Project) begin(ctx context.Context, m mode) *run {
	r := &run{Project: p, ctx: ctx, mode: m, figures: map[string]*figure{}}
	r.disk = &disk.Root{Dir: p.Root, Outside: r.allowPath}
	r.grants = sync.OnceValue(func() []trust.Grant { return trust.Load(p.Root) })
	r.known = sync.OnceValue(r.indexRecords)
	r.fonts = sync.OnceValues(r.loadFonts)
	if m != verifying && r.disk.Confine(cache.Folder) == nil {
		r.local, _ = cache.Open(r.disk.Path(cache.Folder)) // a read-only checkout does without
	}
	r.code = r.local.Codebook(binary())
	r.pool = work.NewPool(p.options.Workers, r.local)
	return r
}

func (r *run) close() {
	if r.lock != nil {
		_ = r.lock.Close() // the lock ends with the process at the latest
	}
	r.pool.Cache.Close()
	r.local.Close()
}

// open takes the lock, and reads the settings and the records.
func (r *run) open() (err error) {
	if r.options.Cache != "" && r.mode != verifying {
		if r.pool.Cache, err = cache.Open(r.options.Cache); err != nil {
			return fmt.Errorf("cannot use the cache: %w", err)
		}
	}
	r.pool.Force = r.force
	r.pool.Unstored = func(err error) { r.notice("%v; an interrupted sweep will start afresh", err) }
	if r.mode != looking {
		r.pool.Cache.Tidy()
	}
	if err := r.acquire(); err != nil {
		return err
	}
	if err := r.readSettings(); err != nil {
		return err
	}
	if err := r.settings.At.Key("out").Wrap(r.disk.Confine(r.settings.Out)); err != nil {
		return err
	}
	if r.opened != nil {
		r.opened(r.disk.Path(r.settings.Out))
	}
	if info, err := os.Stat(r.disk.Path(r.settings.Out)); err == nil && !info.IsDir() {
		return diag.Place{File: r.settings.Out}.Errorf("this must be a folder, for the results").
			Hintf("move it away, or name another as out in refig.toml")
	}
	r.out, err = sidecar.Scan(r.disk, r.settings.Out, r.shelf)
	return err
}

func (r *run) readSettings() error {
	content, err := r.readInside(spec.SettingsFile)
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		r.settings, err = spec.ParseSettings(content)
	}
	return err
}

func (r *run) readInside(name string) ([]byte, error) {
	if err := r.disk.Confine(name); err != nil {
		return nil, err
	}
	return r.disk.Read(name)
}

// each calls f for every index below n, a few more at once than there are workers, since some will be waiting.
func (r *run) each(n int, f func(i int)) {
	workers := 4 * r.options.Workers
	if r.cluster != nil { // there, any number may be waiting
		workers = n
	}
	parallel.Each(n, workers, func(i int) {
		if r.ctx.Err() == nil {
			f(i)
		}
	})
}

// A memo runs a function once for each key.
type memo[K comparable, V any] struct{ calls sync.Map }

func (m *memo[K, V]) do(key K, f func() (V, error)) (V, error) {
	call, _ := m.calls.LoadOrStore(key, sync.OnceValues(f))
	return call.(func() (V, error))()
}

func (r *run) notice(format string, args ...any) {
	if r.options.Events.Notice != nil {
		r.options.Events.Notice(fmt.Sprintf(format, args...))
	}
}

func (r *run) finished(report Figure) {
	if r.options.Events.Finished != nil {
		r.options.Events.Finished(report)
	}
}
