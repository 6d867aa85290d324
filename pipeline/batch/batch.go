// Package batch is what a build, a scheduler and its workers tell each other. A batch has a folder in the
// cache, which holds the build's order, and each task's log and any complaint. Results go to the cache itself.
package batch

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/spec"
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

// Log returns the path of a task's log in a batch's folder. Tasks count from 1.
func Log(dir string, task int) string { return filepath.Join(dir, strconv.Itoa(task-1)+LogSuffix) }

// LongestLog returns the log that has most to say: a task that ends well prints one line.
func LongestLog(dir string) (name string) {
	entries, _ := os.ReadDir(dir) // then there is no log to show
	var most int64
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), LogSuffix) && info.Size() > most {
			name, most = filepath.Join(dir, entry.Name()), info.Size()
		}
	}
	return name
}
