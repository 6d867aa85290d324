package main

import (
	"crypto/md5"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// A paper is a set of line figures. It fills the templates of the peers' build files.
type paper struct {
	Figures []*figure
	// Stubs says that the peers' recipes only touch their outputs. That serves where no recipe is timed.
	Stubs bool
}

// A figure fills jobs/lines.toml.
type figure struct {
	Name, Label string
	Gamma       int
	Sum         string // the config's MD5, for DVC's lock file
}

func newPaper(size int) *paper {
	p := &paper{}
	for i := range size {
		p.Figures = append(p.Figures, &figure{Name: fmt.Sprintf("fig%04d", i), Label: "Test error", Gamma: 10 + i})
	}
	return p
}

func (fig *figure) write(f folder) error {
	if err := config("lines", fig.Name, fig)(f); err != nil {
		return err
	}
	content, err := os.ReadFile(f.path("configs/" + fig.Name + ".toml"))
	fig.Sum = fmt.Sprintf("%x", md5.Sum(content))
	return err
}

// setUp writes the configs, and the named build files.
func (p *paper) setUp(buildFiles ...string) (actions []action) {
	for _, fig := range p.Figures {
		actions = append(actions, fig.write)
	}
	for _, name := range buildFiles {
		actions = append(actions, render(name+".tmpl", name, p))
	}
	return actions
}

// drawn checks that a folder has every figure's pictures, and that a peer's has the same data as refig's.
func (p *paper) drawn(into string) (checks []action) {
	for _, fig := range p.Figures {
		stem := into + "/" + fig.Name
		checks = append(checks, holds(stem+".svg", fig.Label), holds(stem+".pdf", "%%EOF"))
		if into != "out" {
			checks = append(checks, agree("out/data/"+fig.Name+".theory.csv", stem+".csv", published))
		}
	}
	return checks
}

func coldFigures() job {
	p := newPaper(12)
	peer := func(name, command string, goal float64) side {
		return side{name, command, goal, []action{remove("peer", ".snakemake", "dvc.lock")}, p.drawn("peer")}
	}
	return job{
		name: "figures", title: "12 line figures, cold, SVG + PDF + data",
		setUp: append(p.setUp("Snakefile", "dvc.yaml"), initDVC),
		refig: cold(p.drawn("out")...),
		peers: []side{
			peer("matplotlib, one process", "python lines.py", 10),
			peer("Snakemake + matplotlib", "snakemake --cores all", 0),
			peer("DVC + matplotlib", "dvc repro --no-run-cache", 0),
		},
	}
}

func labelEdit() job {
	p := newPaper(12)
	fig, edits := p.Figures[0], 0
	edited := func(name, command, into string, goal float64) side {
		edit := func(f folder) error {
			edits++
			fig.Label = fmt.Sprintf("Test error, take %d", edits)
			return fig.write(f)
		}
		shown := func(f folder) error { return f.do((&paper{Figures: p.Figures[:1]}).drawn(into)) }
		return side{name, command, goal, []action{edit}, []action{shown}}
	}
	return job{
		name: "label", title: "One label edit, to finished files",
		setUp: append(p.setUp("dvc.yaml"), initDVC, execute("refig build")),
		refig: edited("", "refig build", "out", 0),
		peers: []side{
			edited("a matplotlib script", "python lines.py "+fig.Name, "peer", 15),
			edited("DVC + matplotlib", "dvc repro "+fig.Name, "peer", 0),
		},
	}
}

func nothingChanged() job {
	p := newPaper(1000)
	p.Stubs = true
	var built time.Time
	mark := func(folder) error {
		built = time.Now()
		return nil
	}
	idle := func(name, command, into string, goal float64) side {
		return side{name: name, command: command, goal: goal, checks: []action{func(f folder) error { return f.untouched(into, built) }}}
	}
	return job{
		name: "unchanged", title: "1,000 figures, nothing changed",
		setUp: append(p.setUp("Taskfile.yml", "Snakefile", "dvc.yaml", "dvc.lock", "build.ninja"),
			initDVC, execute("refig build"), execute("ninja"), execute("task"), mark),
		refig: idle("", "refig build", "out", 0),
		peers: []side{
			idle("task", "task", "peer", 10),
			idle("Snakemake", "snakemake --cores all", "peer", 0),
			idle("DVC", "dvc repro", "peer", 0),
			idle("ninja, by mtime alone", "ninja", "peer", 1.0/3),
		},
	}
}

var initDVC = execute("dvc init --no-scm")

// untouched checks that no file in a folder was written after a moment.
func (f folder) untouched(name string, since time.Time) error {
	return filepath.WalkDir(f.path(name), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, err := entry.Info()
		if err == nil && info.ModTime().After(since) {
			return fmt.Errorf("%s was written again", path)
		}
		return err
	})
}
