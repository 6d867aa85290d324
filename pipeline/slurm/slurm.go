// Package slurm runs the pipeline's batches as job arrays, through sbatch, squeue, scancel and scontrol.
// It needs no accounting database: whether a task did its work shows in the cache.
package slurm

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/pipeline/batch"
)

// A Cluster is the Slurm that this machine's sbatch talks to.
type Cluster struct {
	call       func(ctx context.Context, stdin, program string, args ...string) (string, error)
	arraySize  func() (int, error)
	submitting sync.Mutex // the controller is asked one thing at a time
	queue      queue
}

// New returns the cluster. It asks nothing of Slurm until there is work to submit.
func New() *Cluster {
	c := &Cluster{call: call}
	c.arraySize = sync.OnceValues(c.readArraySize)
	return c
}

// script is all that a shell ever reads. The task's command reaches it as arguments, after the number of tasks.
const script = `#!/bin/sh
tasks=$1
shift
exec "$@" "$((${SLURM_ARRAY_TASK_ID:-0} + 1))/$tasks"
`

// Run submits a batch as one job array, and waits until it has left the queue. When ctx ends it cancels that array.
func (c *Cluster) Run(ctx context.Context, b batch.Batch) error {
	// Jobs go by a name that no other has, which serves even if sbatch is interrupted before it gives the id.
	name := "refig-" + strings.ToLower(rand.Text()[:16])
	sent, err := c.submit(ctx, name, b)
	if err == nil {
		err = c.wait(ctx, name, b.Tell)
	}
	if err != nil && sent {
		c.cancel(context.WithoutCancel(ctx), name, b.Tell)
	}
	return err
}

// submit reports whether the controller may have got the job, even with an error.
func (c *Cluster) submit(ctx context.Context, name string, b batch.Batch) (sent bool, err error) {
	c.submitting.Lock()
	defer c.submitting.Unlock()
	if err := ctx.Err(); err != nil {
		return false, err
	}
	if strings.Contains(b.Dir, `\`) {
		return false, errors.New("no log can be written where the cache's path has a backslash; name another with --cache")
	}
	size, err := c.arraySize()
	if err != nil {
		return false, err
	}
	tasks := max(1, min(b.Tasks, size))
	args := []string{"--parsable", "--job-name=" + name, "--chdir=" + b.Dir, "--no-requeue", "--nodes=1", "--ntasks=1"}
	logs := "--output=" + strings.ReplaceAll(b.Dir, "%", "%%") + "/"
	if size > 0 {
		args = append(args, fmt.Sprint("--array=0-", tasks-1), logs+"%a"+batch.LogSuffix)
	} else { // arrays are switched off
		args = append(args, logs+"0"+batch.LogSuffix)
	}
	args = slices.Concat(args, resources(b), []string{"/dev/stdin", strconv.Itoa(tasks)}, b.Command)
	said, err := c.call(context.WithoutCancel(ctx), script, "sbatch", args...)
	if err != nil {
		return true, err
	}
	id, _, _ := strings.Cut(strings.TrimSpace(said), ";")
	b.Tell(fmt.Sprintf("submitted job %s, %s", id, plural.Count(tasks, "task")))
	return true, nil
}

// resources returns the options that refig.toml asks for. sbatch's own variables win, since a reviewer's cluster is not the author's.
func resources(b batch.Batch) []string {
	r := b.Resources
	args := []string{fmt.Sprint("--cpus-per-task=", r.CPUs)}
	for _, o := range []struct{ option, variable, value string }{
		{"--partition=", "SBATCH_PARTITION", r.Partition.String()},
		{"--time=", "SBATCH_TIMELIMIT", r.Time.String()},
		{"--mem=", "SBATCH_MEM_PER_NODE", r.Memory.String()},
	} {
		if o.value != "" && os.Getenv(o.variable) == "" {
			args = append(args, o.option+o.value)
		}
	}
	return args
}

// readArraySize returns the most tasks that an array may have.
func (c *Cluster) readArraySize() (int, error) {
	config, err := c.call(context.Background(), "", "scontrol", "show", "config")
	if err != nil {
		return 0, err
	}
	var sizes []int
	limit := regexp.MustCompile(`(?i)\b(?:MaxArraySize|max_array_tasks) *= *(\d{1,9})`)
	for _, match := range limit.FindAllStringSubmatch(config, -1) {
		size, _ := strconv.Atoi(match[1]) // it is a few digits
		sizes = append(sizes, size)
	}
	if sizes == nil {
		return 0, errors.New("scontrol show config does not give MaxArraySize")
	}
	return slices.Min(sizes), nil
}

// call runs one of Slurm's programs, and returns what it prints.
func call(ctx context.Context, stdin, program string, args ...string) (string, error) {
	const patience = 5 * time.Minute
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdin = strings.NewReader(stdin)
	cmd.Stderr = &complaints
	cmd.WaitDelay = time.Second
	// These would hide our jobs from squeue and scancel, send them where those do not look, or keep sbatch from returning.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		return slices.ContainsFunc([]string{"SQUEUE_", "SCANCEL_", "SBATCH_CLUSTERS=", "SBATCH_WAIT=", "SBATCH_ERROR=", "SLURM_ARRAY_"},
			func(prefix string) bool { return strings.HasPrefix(setting, prefix) })
	})
	said, err := cmd.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		return "", fmt.Errorf("there is no %s here; --on slurm needs a machine that can submit jobs", program)
	case err != nil:
		return "", fmt.Errorf("%s failed: %s", program, cmp.Or(strings.TrimSpace(complaints.String()), err.Error()))
	}
	return string(said), nil
}
