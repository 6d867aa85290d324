package slurm

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	shortestPoll  = time.Second
	longestPoll   = time.Minute
	longestOutage = 30 * time.Minute // how long a controller may fail to answer, as when it restarts
	longestEnding = 10 * time.Second // how long cancelled tasks are given to store their last points
)

// A queue is the jobs that are waited for. One call of squeue serves them all.
type queue struct {
	sync.Mutex
	jobs    map[string]*job // by name
	polling bool
	newest  time.Time // when a job was last added
}

type job struct {
	ended  chan error
	tell   func(string)
	reason string // why it is pending, as last told
}

func user() string { return fmt.Sprint("--user=", os.Getuid()) }

// wait returns once no task of a job is in the queue.
func (c *Cluster) wait(ctx context.Context, name string, tell func(string)) error {
	q, j := &c.queue, &job{ended: make(chan error, 1), tell: tell}
	q.Lock()
	if !q.polling {
		q.polling, q.jobs = true, map[string]*job{}
		go c.poll()
	}
	q.jobs[name] = j
	q.newest = time.Now()
	q.Unlock()
	select {
	case err := <-j.ended:
		return err
	case <-ctx.Done():
		q.Lock()
		defer q.Unlock()
		delete(q.jobs, name)
		return ctx.Err()
	}
}

// poll looks at the queue until no job is waited for. Its pause is a tenth of the newest job's age, within bounds.
func (c *Cluster) poll() {
	q := &c.queue
	for asked, answered := time.Now(), time.Now(); ; {
		time.Sleep(shortestPoll)
		q.Lock()
		names := slices.Sorted(maps.Keys(q.jobs))
		due := time.Since(asked) >= min(time.Since(q.newest)/10, longestPoll)
		q.polling = len(names) > 0
		q.Unlock()
		if len(names) == 0 {
			return
		}
		if !due {
			continue
		}
		listing, err := c.call(context.Background(), "", "squeue",
			"--noheader", "--all", user(), "--name="+strings.Join(names, ","), "--format=%j %T %r")
		asked = time.Now()
		if err == nil {
			answered = asked
		}
		q.update(names, listing, err, time.Since(answered) > longestOutage)
	}
}

// update ends the wait for those of the named jobs that a listing lacks, and tells why others cannot start.
func (q *queue) update(names []string, listing string, err error, hopeless bool) {
	reasons := map[string]string{}
	for line := range strings.Lines(listing) {
		name, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		reason, pending := strings.CutPrefix(rest, "PENDING ")
		if !pending || slices.Contains([]string{"None", "Priority", "Resources"}, reason) {
			reason = reasons[name]
		}
		reasons[name] = reason
	}
	q.Lock()
	defer q.Unlock()
	for _, name := range names {
		reason, queued := reasons[name]
		if err != nil {
			reason, queued = err.Error(), !hopeless
		}
		switch j := q.jobs[name]; {
		case j == nil:
		case !queued:
			j.ended <- err
			delete(q.jobs, name)
		case reason != "" && reason != j.reason:
			j.reason = reason
			j.tell("waiting: " + reason)
		}
	}
}

// cancel ends one job's tasks, and gives them a moment to go.
func (c *Cluster) cancel(ctx context.Context, name string, tell func(string)) {
	if _, err := c.call(ctx, "", "scancel", user(), "--name="+name); err != nil {
		tell(fmt.Sprintf("%v; if its job is in the queue, end it with scancel --name=%s", err, name))
		return
	}
	ctx, stop := context.WithTimeout(ctx, longestEnding)
	defer stop()
	_ = c.wait(ctx, name, tell) // Slurm kills them in the end
}
