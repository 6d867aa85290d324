package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refig/refig/figures/step"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// finished is a table with its entry for the record.
type finished struct {
	entry sidecar.Table
	rows  *table.Table
}

// entry returns a table's entry for the record, computing the table only if no record knows it.
func (r *run) entry(n *node) (entry sidecar.Table, err error) {
	s := n.survey()
	if s.known != nil {
		entry = *s.known
	} else if entry.Work, err = r.work(n); err != nil {
		return entry, err
	} else if other, ok := r.known().tables[entry.Key]; ok && !r.force {
		entry = other
	} else {
		made, err := n.made()
		entry = made.entry
		if err != nil {
			return entry, err
		}
	}
	entry.Reads, entry.Defaults = n.readNames(), s.defaults
	return entry, nil
}

// work returns a table's inputs, once the tables that it reads are known.
func (r *run) work(n *node) (sidecar.Work, error) {
	s := n.survey()
	if s.err != nil {
		return sidecar.Work{}, s.err
	}
	inputs := s.inputs()
	for _, role := range n.roles() {
		entry, err := n.reads[role].entry()
		if err != nil {
			return sidecar.Work{}, err
		}
		inputs[manifest.Table+role] = string(entry.Hash)
	}
	return sidecar.WorkOf(inputs), nil
}

// rows returns a table's rows: from the cache, else from a sidecar that has them exactly, else computed.
func (r *run) rows(n *node) (*table.Table, error) {
	entry, err := n.entry()
	if err != nil {
		return nil, err
	}
	if !n.computed.Load() {
		if rows := r.stored(entry); rows != nil {
			return rows, nil
		}
	}
	made, err := n.made()
	if err == nil && made.entry.Hash != entry.Hash {
		err = n.At.Errorf("%s came out differently than its record says, from the same inputs", n.name).
			Hintf("seed what is random in it; refig build --force takes the new rows")
	}
	return made.rows, err
}

// make takes a table from the cache or computes it.
func (r *run) make(n *node) (finished, error) {
	w, err := r.work(n)
	if err != nil {
		return finished{}, err
	}
	if cached, ok := r.cached(w); ok && !r.force {
		return cached, nil
	}
	source, err := r.source(n, w.Inputs)
	if err != nil {
		return finished{}, err
	}
	joined, err := n.joined(func(other *node) (*table.Table, error) { return other.rows() })
	if err != nil {
		return finished{}, err
	}
	var made finished
	err = r.pool.With(r.ctx, func() error {
		rows, notes, err := step.Apply(source.rows, n.Steps, joined)
		if err != nil {
			return n.At.Key("steps").Wrap(err)
		}
		var body, head cache.Encoder
		body.Table(rows)
		made = finished{sidecar.Table{Work: w, Hash: manifest.HashOf(body.Bytes), Rows: rows.Len(), Notes: slices.Concat(source.notes, notes)}, rows}
		head.Text(string(made.entry.Hash))
		head.Texts(made.entry.Notes)
		_ = r.pool.Cache.PutTable(w.Key, append(head.Bytes, body.Bytes...)) // without a cache the next run is only slower
		return nil
	})
	n.borrowed.Store(len(n.Steps) == 0 && source.by != nil && source.by != n)
	n.computed.Store(err == nil && (source.ran || len(n.Steps) > 0))
	return made, err
}

// joined returns the tables that the steps join, by the names that they use.
func (n *node) joined(get func(*node) (*table.Table, error)) (map[string]*table.Table, error) {
	joined, references := map[string]*table.Table{}, n.References()
	for _, role := range n.roles() {
		if strings.HasPrefix(role, "join") {
			rows, err := get(n.reads[role])
			if rows == nil {
				return nil, err
			}
			joined[references[role].Name] = rows
		}
	}
	return joined, nil
}

// computed lists the tables that were computed for a figure: its own, and those of figures that are not in the run.
// Of identical tables, only the one that did the work is listed.
func (f *figure) computed(inRun func(*figure) bool) []string {
	names := []string{}
	for _, n := range upstream(f.nodes...) {
		if n.computed.Load() && !n.borrowed.Load() && (n.fig == f || !inRun(n.fig)) {
			names = append(names, n.nameIn(f))
		}
	}
	slices.Sort(names)
	return names
}

// absentError says why a table cannot be computed on this machine.
func (n *node) absentError() error {
	return n.At.Key(n.Source()).Errorf("%s must be computed, but %s", n.name, n.survey().absent)
}

// absences says which of a figure's tables stand on their sidecars.
func (f *figure) absences() (notes []string) {
	for _, n := range f.nodes {
		if s := n.survey(); s.absent != "" && s.known != nil {
			notes = append(notes, fmt.Sprintf("%s: %s, so its published sidecar is used", n.name, s.absent))
		}
	}
	return notes
}
