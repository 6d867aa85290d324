package main

import (
	"fmt"
	"slices"
	"time"
)

// A job is one piece of work that refig and its peers each do.
type job struct {
	name, title string
	setUp       []action // writes the inputs
	refig       side
	peers       []side
}

// A side is one way to do a job.
type side struct {
	name    string
	command string
	goal    float64  // the least ratio of a peer's time to refig's, or 0 for none
	before  []action // each run, untimed
	checks  []action // after the last run
}

// How often a side is run. The first run only warms caches, unless it takes longer than warmUp.
const (
	leastRuns, mostRuns = 3, 25
	leastTime, mostTime = 3 * time.Second, 8 * time.Second // mostTime overrides leastRuns
	warmUp              = 4 * time.Second
)

// A sample is what one run took.
type sample struct {
	wall   time.Duration
	memory int64 // bytes resident at the peak, or 0 if that is not known
}

type samples []sample

// enough reports whether no more runs are needed.
func (s samples) enough() bool {
	var spent time.Duration
	for _, run := range s {
		spent += run.wall
	}
	return len(s) >= mostRuns || spent >= mostTime || len(s) >= leastRuns && spent >= leastTime
}

func (s samples) wall() time.Duration {
	return median(s, func(run sample) time.Duration { return run.wall })
}

func (s samples) memory() int64 { return median(s, func(run sample) int64 { return run.memory }) }

func median[T ~int64](s samples, of func(sample) T) T {
	values := make([]T, len(s))
	for i, run := range s {
		values[i] = of(run)
	}
	slices.Sort(values)
	return (values[(len(s)-1)/2] + values[len(s)/2]) / 2
}

// A result holds the runs of refig, and then those of each peer.
type result struct {
	job
	sides []samples
}

// measure runs the sides in turn, so that a slow spell of the machine falls on all of them.
func (j job) measure(f folder) (result, error) {
	if err := f.do(append([]action{copyScripts}, j.setUp...)); err != nil {
		return result{}, err
	}
	sides := append([]side{j.refig}, j.peers...)
	r := result{j, make([]samples, len(sides))}
	for round := range mostRuns + 1 {
		for i, side := range sides {
			if r.sides[i].enough() {
				continue
			}
			if err := f.do(side.before); err != nil {
				return r, err
			}
			run, err := f.run(side.command)
			if err != nil {
				return r, err
			}
			if round > 0 || run.wall > warmUp {
				r.sides[i] = append(r.sides[i], run)
			}
			if r.sides[i].enough() {
				if err := f.do(side.checks); err != nil {
					return r, fmt.Errorf("after %s: %w", side.command, err)
				}
			}
		}
	}
	return r, nil
}
