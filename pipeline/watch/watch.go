// Package watch rebuilds a project on each save, and serves its reviewer's page, live, on loopback.
package watch

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/pipeline"
)

// DefaultPort is where the page is served unless another port is asked for, or this one is taken.
const DefaultPort = 7334

const (
	// One save is several events. A build starts once they have stopped for quiet.
	quiet = 10 * time.Millisecond
	// A file that is gone or empty is probably half saved, and is given patience to come back.
	patience = 500 * time.Millisecond
	// A file that is written without pause delays a build by longestWait at most.
	longestWait = time.Second
)

// Options say what to watch.
type Options struct {
	Root string // the project's
	Port int    // 0 for DefaultPort or else any that is free

	// Build is pipeline.Project.Build, or a function that calls it and shows the outcome.
	Build func(context.Context, pipeline.BuildOptions) (*pipeline.Report, error)
	// Serving is told the page's URL before the first build.
	Serving func(url string)
}

// Run builds, serves and rebuilds until ctx ends, and then returns nil with out/ whole.
func Run(ctx context.Context, options Options) error {
	listener, err := listen(options.Port)
	if err != nil {
		return err
	}
	site := newSite()
	server := &http.Server{Handler: site, ReadHeaderTimeout: 10 * time.Second}
	defer server.Close()
	go func() { _ = server.Serve(listener) }() // it ends only with Close
	inputs, err := newInputs(options.Root)
	if err != nil {
		return fmt.Errorf("cannot watch files: %w", err)
	}
	defer inputs.close()
	options.Serving("http://" + listener.Addr().String() + "/")
	loop(ctx, inputs.changes, func(ctx context.Context) {
		site.begin()
		inputs.forget()
		report, err := options.Build(ctx, pipeline.BuildOptions{
			Looking: inputs.add,
			Opened:  func(out string) { inputs.exclude(out); site.serve(out) },
		})
		if ctx.Err() != nil {
			return
		}
		mistakes := diag.All(errors.Join(err, inputs.prune()))
		if report != nil {
			mistakes.Add(report.Errors())
		}
		site.finish(mistakes)
	})
	return nil
}

func listen(port int) (net.Listener, error) {
	on := func(port int) (net.Listener, error) {
		return net.Listen("tcp4", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	}
	if port != 0 {
		return on(port)
	}
	if listener, err := on(DefaultPort); err == nil {
		return listener, nil
	}
	return on(0)
}

// loop builds at once and after each change, one build at a time, until ctx ends.
func loop(ctx context.Context, changes <-chan change, build func(context.Context)) {
	var (
		due       = time.NewTimer(0)
		since     time.Time                // of the oldest change that no build has begun on
		settled   = map[string]time.Time{} // when each changed path will have
		wanted    bool                     // a build is due
		running   chan struct{}            // closed when the build ends; nil if there is none
		cancel    = func() {}
		cancelled int  // builds in a row
		outdated  bool // the running build has been cancelled
	)
	for {
		select {
		case <-ctx.Done():
			if cancel(); running != nil {
				<-running
			}
			return
		case c := <-changes:
			// Data that is written all the time, such as a log, must let some builds finish.
			if c.outdates && running != nil && (cancelled == 0 || strings.EqualFold(filepath.Ext(c.path), ".toml")) {
				outdated = true
				cancel()
			}
			if since.IsZero() {
				since = time.Now()
			}
			if time.Since(since) < longestWait {
				wanted, settled[c.path] = false, time.Now().Add(c.settles)
				due.Reset(time.Until(slices.MaxFunc(slices.Collect(maps.Values(settled)), time.Time.Compare)))
			}
		case <-due.C:
			wanted = true
		case <-running:
			if cancelled++; !outdated {
				cancelled = 0
			}
			running, outdated = nil, false
		}
		if wanted && running == nil {
			wanted, since = false, time.Time{}
			clear(settled)
			running, cancel = start(ctx, build)
		}
	}
}

func start(ctx context.Context, build func(context.Context)) (chan struct{}, func()) {
	ctx, cancel := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer cancel()
		build(ctx)
	}()
	return done, cancel
}
