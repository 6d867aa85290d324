package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/chart"
	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/step"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/manifest"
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

// A node is one table. Its functions each do their work once.
type node struct {
	*spec.Table
	fig   *figure
	name  string
	model *model.Model     // nil for a model that only the author's own refig has
	reads map[string]*node // by role

	linking, linked bool
	broken          bool // a mistake here or upstream leaves its columns unknown
	private         bool // its rows come from the user's files or commands
	feedsSweep      bool // another sweep waits for it

	survey func() *survey
	schema func() (*table.Table, error)
	entry  func() (sidecar.Table, error)
	rows   func() (*table.Table, error)
	made   func() (finished, error)
	ran    activity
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

func (r *run) listConfigs() error {
	dir, at := r.settings.Configs, r.settings.At.Key("configs")
	if err := r.disk.Confine(dir); err != nil {
		return at.Wrap(err)
	}
	entries, err := r.disk.List(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return at.Errorf("there is no folder %s", dir).Hintf("a figure is a file %s/NAME.toml", dir)
	}
	mistakes := diag.All(err)
	r.configs = map[string]string{}
	folded := map[string]string{}
	for _, entry := range entries {
		file, extension := path.Join(dir, entry.Name()), path.Ext(entry.Name())
		if entry.IsDir() || !strings.EqualFold(extension, ".toml") || entry.Name()[0] == '.' || file == spec.SettingsFile {
			continue
		}
		name := strings.TrimSuffix(entry.Name(), extension)
		if twin, clash := folded[strings.ToLower(name)]; clash {
			mistakes.Add(diag.Place{File: file}.Errorf("its name differs from %s only in letter case, so their files would clash on macOS and Windows", twin))
		}
		if !entry.Type().IsRegular() {
			mistakes.Add(r.disk.Confine(file))
		}
		r.configs[name], folded[strings.ToLower(name)] = file, file
	}
	return mistakes.Err()
}

// load reads the named figures, or all, and those that they draw tables from. Mistakes in configs stay with their figures.
func (r *run) load(names []string) ([]*figure, error) {
	if err := r.listConfigs(); err != nil {
		return nil, err
	}
	all := slices.Sorted(maps.Keys(r.configs))
	var unknown diag.List
	if names = slices.Clone(names); len(names) == 0 {
		names = all
	}
	for i, name := range names {
		if r.configs[name] == "" { // a shell completes the config's path
			names[i] = strings.TrimSuffix(filepath.Base(name), ".toml")
		}
		if r.configs[names[i]] == "" {
			unknown.Add(diag.Place{}.Errorf("there is no figure %q", name).Suggest(names[i], all))
		}
	}
	if unknown != nil {
		return nil, unknown
	}
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	figures := make([]*figure, len(names))
	r.each(len(names), func(i int) { figures[i] = r.parse(names[i]) })
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	for _, f := range figures {
		r.figures[f.Name] = f
	}
	for _, f := range figures {
		for _, n := range f.nodes {
			r.link(n, nil)
		}
		f.planSheets()
	}
	return figures, nil
}

func (r *run) parse(name string) *figure {
	f := &figure{record: &sidecar.Record{}}
	content, err := r.disk.Read(r.configs[name])
	f.mistakes.Add(err)
	f.Figure, err = spec.ParseFigure(name, r.configs[name], content, r.settings.Vars)
	f.mistakes.Add(err)
	if record := r.out.Records[name]; record != nil && (!record.Damaged || r.mode == verifying) {
		f.record = record
	}
	for _, name := range f.TableNames() {
		n := &node{Table: f.Data[name], fig: f, name: name, reads: map[string]*node{}}
		n.survey = sync.OnceValue(func() (s *survey) {
			if err := contain(f.At, func() error { s = r.survey(n); return nil }); err != nil {
				return &survey{source: manifest.Inputs{}, err: err}
			}
			return s
		})
		n.schema = sync.OnceValues(func() (*table.Table, error) { return r.schema(n) })
		n.entry = sync.OnceValues(func() (sidecar.Table, error) { return r.entry(n) })
		n.rows = sync.OnceValues(func() (*table.Table, error) { return r.rows(n) })
		n.made = sync.OnceValues(func() (finished, error) { return r.make(n) })
		f.nodes = append(f.nodes, n)
	}
	return f
}

// link resolves a table's model and the tables that it reads. chain holds the tables that are waiting for it.
func (r *run) link(n *node, chain []*node) {
	if n.linked {
		return
	}
	n.linking, chain = true, append(chain, n)
	n.broken = n.Source() == "" || n.fig.Spoilt(n.At)
	n.private = n.Source() == "file" || n.Source() == "command"
	// A model that a record vouches for, but that is not here, belongs to the author's own binary.
	if n.model = r.models[n.Model]; n.Model != "" && n.model == nil && n.fig.record.Tables[n.name].Inputs["model"] != n.Model {
		n.blame(n.At.Key("model").Errorf("unknown model %q", n.Model).Suggest(n.Model, slices.Sorted(maps.Keys(r.models))))
	}
	references := n.References()
	for _, role := range slices.Sorted(maps.Keys(references)) {
		other, err := r.resolve(n.fig, references[role])
		if other != nil && other.linking {
			var cycle []string
			for _, member := range chain[slices.Index(chain, other):] {
				cycle = append(cycle, member.nameIn(n.fig))
			}
			other, err = nil, references[role].At.Errorf("the tables form a cycle: %s → %s", strings.Join(cycle, " → "), cycle[0])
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
	n.linking, n.linked = false, true
}

func (n *node) blame(err error) {
	n.broken = true
	n.fig.mistakes.Add(err)
}

// resolve finds "table" or "figure.table". It returns neither a node nor an error if a mistake in that figure hides the table.
func (r *run) resolve(from *figure, reference step.Reference) (*node, error) {
	f, name := from, reference.Name
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		owner := name[:dot]
		if r.configs[owner] == "" {
			return nil, reference.At.Errorf("there is no figure %q", owner).Suggest(owner, slices.Sorted(maps.Keys(r.configs)))
		}
		if r.figures[owner] == nil {
			r.figures[owner] = r.parse(owner)
		}
		f, name = r.figures[owner], name[dot+1:]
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

// failure places an error from computing a table at its source, unless it has a place.
func (n *node) failure(err error) error {
	if _, placed := errors.AsType[*diag.Error](err); !placed && err != nil {
		err = fmt.Errorf("%s: %w", n.name, err)
	}
	return n.At.Key(n.Source()).Wrap(err)
}
