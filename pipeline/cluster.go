package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/pipeline/cache"
)

// A Cluster runs tasks on machines that see the project, the cache and this program at the same paths as this one does.
type Cluster interface {
	// Run returns once each of a batch's tasks has ended, well or not. When ctx ends it cancels them.
	// It is called from several goroutines at once.
	Run(ctx context.Context, batch Batch) error
}

// A Batch is the tasks that compute the missing points of one table.
type Batch struct {
	Command   []string // a program and its arguments, to which task K of N adds "K/N"
	Tasks     int      // the most that N may be
	Dir       string   // where each task's output goes, in a file whose name ends in LogSuffix
	Resources spec.Slurm
	Tell      func(news string) // passes the batch's news on to the user
}

// LogSuffix ends the name of a task's log, after its number counted from 0.
const LogSuffix = ".log"

func (r *run) notice(format string, args ...any) {
	if r.options.Events.Notice != nil {
		r.options.Events.Notice(fmt.Sprintf(format, args...))
	}
}

// useFreshCache gives a verification an empty cache where the cluster can see it, and returns the function that removes it.
func (r *run) useFreshCache() (remove func(), err error) {
	if r.options.Cache == "" {
		if err := r.disk.Confine(cache.Folder); err != nil {
			return nil, err
		}
	}
	host, err := cache.Open(cmp.Or(r.options.Cache, r.disk.Path(cache.Folder)))
	if err != nil {
		return nil, fmt.Errorf("cannot use the cache: %w", err)
	}
	defer host.Close()
	host.Tidy()
	scratch, err := host.Scratch()
	if err != nil {
		return nil, fmt.Errorf("cannot write to the cache: %w", err)
	}
	if r.pool.Cache, err = cache.Open(scratch.Dir); err != nil {
		scratch.Remove()
		return nil, err
	}
	return scratch.Remove, nil
}
