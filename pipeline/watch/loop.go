package watch

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	// One save is several events. A build starts once they have stopped for quiet.
	quiet = 10 * time.Millisecond
	// A file that is gone or empty is probably half saved, and is given patience to come back.
	patience = 500 * time.Millisecond
	// A file that is written without pause delays a build by longestWait at most.
	longestWait = time.Second
)

// loop builds at once and after each change, one build at a time, until ctx ends. A build is told which paths changed.
func loop(ctx context.Context, changes <-chan change, build func(ctx context.Context, saved []string)) {
	var (
		due     = time.NewTimer(0)
		wanted  bool                     // due has fired
		since   time.Time                // of the oldest change that no build has begun on
		settled = map[string]time.Time{} // when each changed path will have

		running      chan struct{} // closed when the build ends; nil if there is none
		cancel       = func() {}
		outdated     bool // the running build has been cancelled
		lastOutdated bool // so was the one before
	)
	for {
		select {
		case <-ctx.Done():
			cancel()
			if running != nil {
				<-running
			}
			return
		case c := <-changes:
			// Data that is written all the time, such as a log, must let some builds finish.
			isConfig := strings.EqualFold(filepath.Ext(c.path), ".toml")
			if c.outdates && running != nil && (isConfig || !lastOutdated) {
				outdated = true
				cancel()
			}
			if since.IsZero() {
				since = time.Now()
			}
			if time.Since(since) < longestWait {
				settled[c.path] = time.Now().Add(c.settles)
				last := slices.MaxFunc(slices.Collect(maps.Values(settled)), time.Time.Compare)
				due.Reset(time.Until(last))
				wanted = false
			}
		case <-due.C:
			wanted = true
		case <-running:
			running = nil
			lastOutdated, outdated = outdated, false
		}
		if wanted && running == nil {
			saved := slices.Collect(maps.Keys(settled))
			clear(settled)
			wanted, since = false, time.Time{}
			running, cancel = start(ctx, func(ctx context.Context) { build(ctx, saved) })
		}
	}
}

func start(ctx context.Context, build func(context.Context)) (done chan struct{}, cancel func()) {
	ctx, cancel = context.WithCancel(ctx)
	done = make(chan struct{})
	go func() {
		defer close(done)
		defer cancel()
		build(ctx)
	}()
	return done, cancel
}
