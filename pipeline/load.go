package pipeline

import (
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// prepare reads the project and inspects the named figures, or all.
func (r *run) prepare(names []string) ([]*figure, []*status, error) {
	if err := r.open(); err != nil {
		return nil, nil, err
	}
	if r.mode == building && r.out.Interrupted() {
		rescued, err := r.out.Finish()
		r.rescued = rescued
		if err == nil {
			r.out, err = sidecar.Scan(r.disk, r.settings.Out, r.shelf)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	figures, err := r.load(names)
	if err != nil {
		return nil, nil, err
	}
	statuses, err := r.inspect(figures)
	return figures, statuses, err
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
			mistakes.Add(diag.Place{File: file}.
				Errorf("its name differs from %s only in letter case, so their files would clash on macOS and Windows", twin))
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
	names = slices.Clone(names)
	if len(names) == 0 {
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
