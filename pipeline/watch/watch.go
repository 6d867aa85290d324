// Package watch rebuilds a project on each save, and serves its reviewer's page, live, on loopback.
package watch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/pipeline"
	"github.com/refig/refig/pipeline/sidecar"
)

// DefaultPort is where the page is served unless another port is asked for, or this one is taken.
const DefaultPort = 7334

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
	b := &builder{Options: options, inputs: inputs, site: site}
	loop(ctx, inputs.changes, b.rebuild)
	return nil
}

const (
	// Past manyFigures, to find that the others are fresh takes longer than to build the one that was saved.
	manyFigures = 100
	// The browser has the machine to itself for headStart, before those others are looked at.
	headStart = 150 * time.Millisecond
)

// A builder builds, and tells the open pages.
type builder struct {
	Options
	inputs  *inputs
	site    *site
	shelf   sidecar.Shelf
	figures []pipeline.Figure // as the last whole build reported them
}

// rebuild builds the project after some paths were saved. In a large one, the figures of saved configs are shown first.
func (b *builder) rebuild(ctx context.Context, saved []string) {
	b.site.begin()
	if names := b.configured(saved); len(names) > 0 && len(b.figures) > manyFigures {
		if _, err := b.build(ctx, names); err == nil { // otherwise the whole build shows all that is wrong
			b.site.refresh()
			select {
			case <-ctx.Done():
			case <-time.After(headStart):
			}
		}
		if ctx.Err() != nil {
			return
		}
	}
	b.inputs.forget()
	report, err := b.build(ctx, nil)
	if ctx.Err() != nil {
		return
	}
	mistakes := diag.All(errors.Join(err, b.inputs.prune()))
	if report != nil {
		b.figures = report.Figures
		mistakes.Add(report.Errors())
	}
	b.site.finish(mistakes)
}

func (b *builder) build(ctx context.Context, names []string) (*pipeline.Report, error) {
	return b.Build(ctx, pipeline.BuildOptions{
		Names:   names,
		Shelf:   &b.shelf,
		Looking: b.inputs.add,
		Opened: func(out string) {
			b.inputs.exclude(out)
			b.site.serve(out)
		},
	})
}

// configured returns the figures whose configs are among the paths, and are still there.
func (b *builder) configured(paths []string) (names []string) {
	for _, f := range b.figures {
		config := filepath.Join(b.Root, filepath.FromSlash(f.Config))
		if !slices.Contains(paths, config) {
			continue
		}
		if _, err := os.Stat(config); err == nil {
			names = append(names, f.Name)
		}
	}
	return names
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
