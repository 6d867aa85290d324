// Bench times refig beside its peers, as whole processes, and checks that their answers agree.
// Run it from the root of the repository; docs/performance.md gives the method.
//
//	go run ./cmd/bench [-write docs/performance.md] [JOB…]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	page := flag.String("write", "", "replace the table in this Markdown `file`")
	keep := flag.Bool("keep", false, "keep each job's folder, and say where it is")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/bench [flags] [JOB…]")
		flag.PrintDefaults()
		fmt.Fprintf(os.Stderr, "%s may name a conda prefix that holds the peers. The jobs are:\n", prefixVariable)
		for _, j := range jobs {
			fmt.Fprintf(os.Stderr, "  %-11s %s\n", j.name, j.title)
		}
	}
	flag.Parse()
	if err := bench(flag.Args(), *page, *keep); err != nil {
		log.Fatal(err)
	}
}

func bench(names []string, page string, keep bool) error {
	chosen, err := choose(names)
	if err != nil {
		return err
	}
	if page != "" && len(names) > 0 {
		return errors.New("-write needs every job")
	}
	scratch, err := os.MkdirTemp("", "refig-bench-")
	if err != nil {
		return err
	}
	if keep {
		log.Printf("the jobs are in %s", scratch)
	} else {
		defer os.RemoveAll(scratch)
	}
	versions, err := install(scratch)
	if err != nil {
		return err
	}
	var results []result
	for _, j := range chosen {
		log.Print(j.name)
		r, err := j.measure(folder(filepath.Join(scratch, j.name)))
		if err != nil {
			return fmt.Errorf("%s: %w", j.name, err)
		}
		results = append(results, r)
	}
	report := tabulate(results) + "\n" + hardware() + "\n" + versions
	fmt.Print(report)
	if page != "" {
		return rewrite(page, report)
	}
	return nil
}

// choose returns the named jobs, or all if there are no names.
func choose(names []string) ([]job, error) {
	if len(names) == 0 {
		return jobs, nil
	}
	var chosen []job
	for _, name := range names {
		i := slices.IndexFunc(jobs, func(j job) bool { return j.name == name })
		if i < 0 {
			return nil, fmt.Errorf("there is no job %q: -help lists them", name)
		}
		chosen = append(chosen, jobs[i])
	}
	return chosen, nil
}
