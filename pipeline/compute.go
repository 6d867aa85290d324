package pipeline

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/step"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// recorded is what all the sound records know, by key. With it the sidecars
// serve as a cache in a fresh clone, even after a figure or a table is renamed.
type recorded struct {
	tables   map[manifest.Key]sidecar.Table
	sidecars map[manifest.Hash][]sidecar.Sidecar // by the hash of their table
}

func (r *run) indexRecords() recorded {
	known := recorded{map[manifest.Key]sidecar.Table{}, map[manifest.Hash][]sidecar.Sidecar{}}
	for _, name := range slices.Sorted(maps.Keys(r.out.Records)) {
		if record := r.out.Records[name]; !record.Damaged && r.mode != verifying {
			for _, t := range record.Tables {
				known.tables[t.Key] = t
			}
			for _, s := range record.Sidecars {
				hash := record.Tables[s.Table].Hash
				known.sidecars[hash] = append(known.sidecars[hash], s)
			}
		}
	}
	return known
}

// finished is a table with its entry for the record.
type finished struct {
	entry sidecar.Table
	rows  *table.Table
}

// An activity says whether a table was computed in this run.
type activity struct {
	sync.Mutex
	computed bool
	shared   *node // the table whose identical source served this one too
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
		if entry = made.entry; err != nil {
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

// rows returns a table's rows: from a sidecar if one has them exactly, else from the cache, else computed.
func (r *run) rows(n *node) (*table.Table, error) {
	entry, err := n.entry()
	if err != nil {
		return nil, err
	}
	n.ran.Lock()
	computed := n.ran.computed
	n.ran.Unlock()
	if !computed {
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

// stored returns the rows of a known table without computing them, or nil.
func (r *run) stored(entry sidecar.Table) *table.Table {
	if cached, ok := r.cached(entry.Work); ok && cached.entry.Hash == entry.Hash {
		return cached.rows
	}
	for _, s := range r.known().sidecars[entry.Hash] {
		if s.Holds == sidecar.Whole {
			if content, err := r.out.Load(s.File); err == nil {
				if rows, err := tablecsv.Decode(content, s.Columns); err == nil && hashOf(rows) == entry.Hash {
					return rows
				}
			}
		}
	}
	return nil
}

func (r *run) cached(w sidecar.Work) (finished, bool) {
	d := cache.Decoder{Bytes: r.pool.Cache.Table(w.Key)}
	entry := sidecar.Table{Work: w, Hash: manifest.Hash(d.Text()), Notes: d.Texts()}
	rows := d.Table()
	entry.Rows = rows.Len()
	return finished{entry, rows}, !d.Failed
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
	n.ran.Lock()
	defer n.ran.Unlock()
	if n.ran.computed = err == nil && (source.ran || len(n.Steps) > 0); len(n.Steps) == 0 {
		n.ran.shared = source.by
	}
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
		n.ran.Lock()
		if n.ran.computed && (n.ran.shared == nil || n.ran.shared == n) && (n.fig == f || !inRun(n.fig)) {
			names = append(names, n.nameIn(f))
		}
		n.ran.Unlock()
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
