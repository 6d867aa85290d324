package pipeline

import (
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/refig/refig/figures/chart"
	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/step"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/sidecar"
)

// A figure is a config with its tables linked, and its last record.
type figure struct {
	*spec.Figure
	mistakes diag.List
	record   *sidecar.Record // empty if there is none to believe
	nodes    []*node         // in order of name

	uses        []chart.Use
	sheets      []*sheet // what it publishes
	useSheets   []*sheet // for each use
	claimSheets map[string]*sheet
}

// built reports whether the figure has a record to go by.
func (f *figure) built() bool { return f.record.Format != 0 }

// newRecord returns a record that no stage has filled yet.
func (f *figure) newRecord(format int, release string) *sidecar.Record {
	return &sidecar.Record{
		Format: format, Release: release, Figure: f.Name, Caption: f.Caption,
		Tables: map[string]sidecar.Table{}, Sidecars: []sidecar.Sidecar{},
	}
}

// A node is one table. Its functions each do their work once.
type node struct {
	*spec.Table
	fig   *figure
	name  string
	model *model.Model     // nil for a model that only the author's own refig has
	reads map[string]*node // by role

	linked     bool
	broken     bool // a mistake here or upstream leaves its columns unknown
	private    bool // its rows come from the user's files or commands
	feedsSweep bool // another sweep waits for it

	survey func() *survey
	schema func() (*table.Table, error)
	entry  func() (sidecar.Table, error)
	rows   func() (*table.Table, error)
	made   func() (finished, error)

	computed atomic.Bool // in this run
	borrowed atomic.Bool // all that it did was to take the rows of a table with an identical source
}

func (n *node) String() string { return n.fig.Name + "." + n.name }

// nameIn returns the table's name as a figure's config would write it.
func (n *node) nameIn(f *figure) string {
	if n.fig == f {
		return n.name
	}
	return n.String()
}

func (n *node) roles() []string { return slices.Sorted(maps.Keys(n.reads)) }

// upstream returns the nodes and all that they read, each once and after those that it reads.
func upstream(nodes ...*node) []*node {
	var all []*node
	seen := map[*node]bool{}
	var visit func(n *node)
	visit = func(n *node) {
		if !seen[n] {
			seen[n] = true
			for _, role := range n.roles() {
				visit(n.reads[role])
			}
			all = append(all, n)
		}
	}
	for _, n := range nodes {
		visit(n)
	}
	return all
}

// link resolves a table's model and the tables that it reads. chain holds the tables that are waiting for it.
func (r *run) link(n *node, chain []*node) {
	if n.linked {
		return
	}
	chain = append(chain, n)
	n.broken = n.Source() == "" || n.fig.Spoilt(n.At)
	n.private = n.Source() == "file" || n.Source() == "command"
	// A model that a record vouches for, but that is not here, belongs to the author's own binary.
	n.model = r.models[n.Model]
	if n.Model != "" && n.model == nil && n.fig.record.Tables[n.name].Inputs["model"] != n.Model {
		n.blame(n.At.Key("model").Errorf("unknown model %q", n.Model).Suggest(n.Model, slices.Sorted(maps.Keys(r.models))))
	}
	references := n.References()
	for _, role := range slices.Sorted(maps.Keys(references)) {
		other, err := r.resolve(n.fig, references[role])
		if other != nil && !other.linked && slices.Contains(chain, other) {
			var cycle []string
			for _, member := range chain[slices.Index(chain, other):] {
				cycle = append(cycle, member.nameIn(n.fig))
			}
			other = nil
			err = references[role].At.Errorf("the tables form a cycle: %s → %s", strings.Join(cycle, " → "), cycle[0])
		}
		if other == nil {
			n.blame(err)
			continue
		}
		r.link(other, chain)
		n.reads[role], n.broken = other, n.broken || other.broken
		n.private = n.private || other.private && role != "input" && role != "sweep"
	}
	if n.Model != "" || n.Command != nil {
		for _, other := range upstream(n) {
			other.feedsSweep = other.feedsSweep || other != n
		}
	}
	n.linked = true
}

func (n *node) blame(err error) {
	n.broken = true
	n.fig.mistakes.Add(err)
}

// resolve finds "table" or "figure.table". It returns neither a node nor an error if a mistake in that figure hides the table.
func (r *run) resolve(from *figure, reference step.Reference) (*node, error) {
	f := from
	owner, name, elsewhere := sidecar.SplitTable(reference.Name)
	if elsewhere {
		if r.configs[owner] == "" {
			return nil, reference.At.Errorf("there is no figure %q", owner).Suggest(owner, slices.Sorted(maps.Keys(r.configs)))
		}
		if r.figures[owner] == nil {
			r.figures[owner] = r.parse(owner)
		}
		f = r.figures[owner]
	}
	if n := f.node(name); n != nil || f.Spoilt(f.At.Key("data").Key(name)) {
		return n, nil
	}
	return nil, reference.At.Errorf("%s has no table %q", f.Name, name).Suggest(name, f.TableNames())
}

func (f *figure) node(name string) *node {
	if i, ok := slices.BinarySearchFunc(f.nodes, name, func(n *node, name string) int { return strings.Compare(n.name, name) }); ok {
		return f.nodes[i]
	}
	return nil
}
