package pipeline

import (
	"maps"
	"slices"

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

// reusable returns an unaltered sidecar in out/ that has the sheet's content or, for a pruned sheet, more than it needs.
func (r *run) reusable(s *sheet, rows manifest.Hash) *sidecar.Sidecar {
	absent := s.node.survey().absent != ""
	if r.force && !absent || r.mode == verifying {
		return nil
	}
	inputs := r.sheetInputs(s, rows)
	key := inputs.Key()
	for _, old := range s.node.fig.record.Sidecars {
		if (old.Key == key || absent && inputs.SameButForCode(old.Inputs)) && r.out.Check(old.File) == nil {
			return &old
		}
	}
	for _, old := range r.known().sidecars[rows] {
		covers := s.holds == sidecar.Pruned && old.Holds != sidecar.Summary && s.rowsAreIn(old) && !slices.ContainsFunc(s.wanted, func(w want) bool {
			return old.Inputs[w.label()] == "" && !slices.ContainsFunc(old.Columns, func(h tablecsv.Heading) bool { return h.Name == w.name })
		})
		if (old.Key == key || covers) && r.out.Check(old.File) == nil {
			return &old
		}
	}
	return nil
}

// readerSchema returns the schema that layers and claims are checked against when a sidecar stands in for its table.
func (s *sheet) readerSchema(old *sidecar.Sidecar) *table.Table {
	if s.holds == sidecar.Summary {
		return nil
	}
	schema := &table.Table{}
	for _, h := range old.Columns {
		schema.Columns = append(schema.Columns, &table.Column{Name: h.Name, Type: h.Type})
	}
	return schema
}
