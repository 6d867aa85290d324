package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"strconv"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/sweep"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// A survey is what can be known of a table without computing anything.
type survey struct {
	source   manifest.Inputs // what decides the source's rows, except other tables
	steps    manifest.Inputs
	defaults map[string]string
	files    []*inputFile
	err      error

	missing bool           // its own private file or model is not here
	absent  string         // why it, or a table that it reads, cannot be computed here
	known   *sidecar.Table // what a record says came of these very inputs
	reasons []string       // how it differs from its own figure's record
}

func (r *run) survey(n *node) *survey {
	s := &survey{source: manifest.Inputs{}, steps: manifest.Inputs{}}
	if n.broken {
		return s
	}
	s.err = r.listInputs(n, s)
	if s.err != nil {
		return s
	}
	s.missing = s.absent != ""
	old, recorded := n.fig.record.Tables[n.name]
	inputs, waiting := s.inputs(), false
	for _, role := range n.roles() {
		label, other := manifest.Table+role, n.reads[role].survey()
		if s.absent == "" {
			s.absent = other.absent
		}
		if other.known != nil {
			inputs[label] = string(other.known.Hash)
			continue
		}
		inputs[label], waiting = old.Inputs[label], true
		if recorded {
			s.reasons = append(s.reasons, fmt.Sprintf("%s: reads %s, which is stale", n.name, n.reads[role].nameIn(n.fig)))
		}
	}
	if s.absent != "" && inputs.SameButForCode(old.Inputs) {
		inputs = old.Inputs // nothing here could do better
	}
	key := inputs.Key()
	if !waiting && (s.absent != "" || r.mode != verifying && !r.force) {
		if old.Key == key {
			s.known = &old
		} else if other, ok := r.known().tables[key]; ok {
			s.known = &other
		}
	}
	if s.known != nil {
		for _, file := range s.files {
			file.content.Store(nil) // it is unlikely to be needed
		}
	}
	s.reasons = append(n.changes(inputs), s.reasons...)
	return s
}

func (s *survey) inputs() manifest.Inputs {
	inputs := maps.Clone(s.source)
	maps.Copy(inputs, s.steps)
	return inputs
}

// changes says how a table's inputs differ from those in its figure's record.
func (n *node) changes(inputs manifest.Inputs) []string {
	old, recorded := n.fig.record.Tables[n.name]
	if !recorded {
		return []string{n.name + ": new"}
	}
	reads := n.readNames()
	changes := sidecar.NameTables(inputs.Changes(old.Inputs), reads, n.fig.Name)
	if len(changes) == 0 && !maps.Equal(reads, old.Reads) {
		changes = []string{"a table that it reads has another name"}
	}
	return prefixed(n.name, changes)
}

func (n *node) readNames() map[string]string {
	names := map[string]string{}
	for role, other := range n.reads {
		names[role] = other.String()
	}
	return names
}

func prefixed(stage string, changes []string) []string {
	for i, change := range changes {
		changes[i] = stage + ": " + change
	}
	return changes
}

// listInputs fills in all that the table's own declaration depends on.
func (r *run) listInputs(n *node, s *survey) error {
	if len(n.Steps) > 0 {
		spec.Flatten(s.steps, "steps", n.Steps)
		if err := r.code.Add(s.steps, code.Module+"/figures/step"); err != nil {
			return err
		}
	}
	spec.Flatten(s.source, "", n.Options)
	switch n.Source() {
	case "values":
		typed, err := n.Typed()
		for _, c := range typed.Columns {
			s.source[manifest.Values+c.Name] = string(hashOf(table.New(c)))
		}
		return err
	case "file":
		s.source["file"] = manifest.WithoutFolders(n.File)
		return errors.Join(r.listFiles(n, s, n.At.Key("file"), n.File), r.code.Add(s.source, code.Module+"/figures/read"))
	case "model":
		return n.failure(r.listModel(n, s))
	case "command":
		return r.listCommand(n, s)
	}
	return nil
}

func (r *run) listModel(n *node, s *survey) error {
	s.source["model"] = n.Model
	if n.model == nil {
		s.absent = fmt.Sprintf("the model %s is not in this refig", n.Model)
		s.defaults = n.fig.record.Tables[n.name].Defaults
		n.listSweep(s)
		return nil
	}
	s.defaults = map[string]string{}
	for _, p := range n.model.Params {
		if p.Default != nil {
			s.defaults[p.Name] = spec.Spell(p.Default...)
		}
	}
	n.listSweep(s)
	return r.code.Add(s.source, n.model.Package, code.Module+"/figures/sweep")
}

func (n *node) listSweep(s *survey) {
	s.source["digits"] = strconv.Itoa(n.Digits)
	for name, value := range s.defaults {
		if _, swept := n.Sweep.Axes[name]; !swept && n.Sweep.Table == "" {
			s.source[manifest.Param+name] = value
		}
	}
	for name, values := range n.Params {
		s.source[manifest.Param+name] = manifest.WithoutFolders(spec.Spell(values...))
	}
	for name, axis := range n.Sweep.Axes {
		s.source["sweep."+name] = manifest.WithoutFolders(axis.String())
		// A model gives [1, 2] and [1.0, 2.0] one type, but a command has no say.
		if list, err := sweep.Typed(name, axis.List); n.Command != nil && err == nil && axis.List != nil {
			s.source["sweep."+name] += " of type " + string(list.Type)
		}
	}
	if other := n.reads["sweep"]; other != nil && other.private {
		s.source["sweep.table"] = "private"
	}
}

func (r *run) listCommand(n *node, s *survey) error {
	s.source["command"] = manifest.WithoutFolders(fmt.Sprintf("%q", n.Command))
	n.listSweep(s)
	err := r.code.Add(s.source, code.Module+"/pipeline/command", code.Module+"/figures/read", code.Module+"/figures/sweep")
	for i, pattern := range n.Inputs {
		err = errors.Join(err, r.listFiles(n, s, n.At.Key("inputs").Index(i), pattern))
	}
	if err != nil || n.Version == nil {
		return err
	}
	r.trustUsed.Store(true) // no file shows when the tools change
	s.source["version"] = manifest.WithoutFolders(fmt.Sprintf("%q", n.Version))
	s.source[manifest.Tools] = n.fig.record.Tables[n.name].Inputs[manifest.Tools]
	if r.mode != looking && s.absent == "" {
		s.source[manifest.Tools], err = r.probe(n, s.files)
	}
	return err
}

func hashOf(t *table.Table) manifest.Hash {
	var e cache.Encoder
	e.Table(t)
	return manifest.HashOf(e.Bytes)
}
