package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/parallel"
	"github.com/refig/refig/figures/spec"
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

	shard   *shard  // set if the run computes only a share of each sweep
	cluster Cluster // set if sweeps are sent to one

	opened func(out string)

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
	code       codebook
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
	r.pool.Force, r.pool.Unstored = r.force, func(err error) { r.notice("%v; an interrupted sweep will start afresh", err) }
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
		return diag.Place{File: r.settings.Out}.Errorf("this must be a folder, for the results").Hintf("move it away, or name another as out in refig.toml")
	}
	r.out, err = sidecar.Scan(r.disk, r.settings.Out)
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

const lockFile = "out.lock"

// acquire waits for the lock on out/: alone to publish, or shared to read. Its file is not in out/, which is committed.
func (r *run) acquire() error {
	name := filepath.Join(cache.Folder, lockFile)
	if r.mode == computing {
		return nil
	}
	err := r.disk.Confine(name)
	if _, absent := os.Stat(r.disk.Path(cache.Folder)); r.mode != building && (err != nil || absent != nil) {
		return nil
	}
	if err != nil {
		return err
	}
	r.lock = flock.New(r.disk.Path(name), flock.SetPermissions(0o666))
	try := r.lock.TryRLock
	if r.mode == building {
		try = r.lock.TryLock
	}
	for waited := false; ; waited = true {
		locked, err := try()
		if err != nil && r.mode == building {
			return fmt.Errorf("cannot lock out/: %w", err)
		}
		if locked || err != nil { // where no one can write, a reader needs no lock
			return nil
		}
		if !waited && r.options.Events.Waiting != nil {
			r.options.Events.Waiting()
		}
		select {
		case <-r.ctx.Done():
			return r.ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}

// locate returns the mistakes in err, with the lines of those that are in configs.
func (r *run) locate(err error) diag.List {
	var located diag.List
	for _, e := range diag.All(err) {
		placed := *e
		if strings.EqualFold(filepath.Ext(e.File), ".toml") {
			locator, _ := r.locators.do(e.File, func() (*spec.Locator, error) {
				content, _ := r.readInside(e.File) // then there is no line to show
				return spec.NewLocator(content), nil
			})
			locator.Locate(&placed)
		}
		located.Add(&placed)
	}
	return located
}

// explain returns an error that ended a run as users should see it.
func (r *run) explain(err error) error {
	if err == nil || r.ctx.Err() != nil {
		return r.ctx.Err()
	}
	return r.locate(err).Sorted()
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

// contain calls f, and returns a panic as a mistake at a place, so that it fails one figure and not the run.
func contain(at diag.Place, f func() error) (err error) {
	if caught := parallel.Catch(func() { err = f() }); caught != nil {
		return at.Errorf("refig failed here by a fault of its own: %v", caught).Hintf("please report it, with this message and the config")
	}
	return err
}

// A memo runs a function once for each key.
type memo[K comparable, V any] struct{ calls sync.Map }

func (m *memo[K, V]) do(key K, f func() (V, error)) (V, error) {
	call, _ := m.calls.LoadOrStore(key, sync.OnceValues(f))
	return call.(func() (V, error))()
}
