package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refig/refig/figures/claim"
	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/summary"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// A sheet is a sidecar that a figure is to publish. This file decides what of the user's data reaches out/.
type sheet struct {
	node  *node
	name  string
	holds string

	wanted  []want        // if pruned: the names that layers and claims read
	filters []filter      // if pruned: one for each layer and claim
	summary *summary.Spec // if it summarizes for a layer
	claim   *claim.Claim  // if it summarizes for a claim
	whole   *sheet        // for a summary of a table that is published too
}

// A want is a name that is read. That of a var is exact: the var n must not publish a column N.
type want struct {
	name  string
	exact bool
}

func (w want) label() string {
	if w.exact {
		return "var " + w.name
	}
	return "column " + w.name
}

func wants(columns []string, formulas ...*formula.Formula) (all []want) {
	for _, name := range columns {
		all = append(all, want{name: name})
	}
	for _, f := range formulas {
		if f != nil {
			for _, name := range f.Names() {
				all = append(all, want{name, f.HasValue(name)})
			}
		}
	}
	return all
}

func (s *sheet) path() string { return sidecar.SidecarPath(s.node.fig.Name, s.name) }

func (f *figure) planSheets() {
	var err error
	f.uses, err = f.Uses(f.TableNames())
	if !f.Spoilt(f.At.Key("data")) {
		f.mistakes.Add(f.Sift(err))
	}
	for _, n := range f.nodes {
		if n.Publish || n.Model != "" && !n.private && f.Empty() && len(f.Claims) == 0 {
			f.rowSheet(n)
		}
	}
	for _, use := range f.uses {
		var s *sheet
		switch n := f.node(use.Table); {
		case n == nil:
		case use.Summary != nil:
			s = f.summarySheet(&sheet{node: n, name: string(use.Summary.Kind), summary: use.Summary})
		default:
			s = f.rowSheet(n, wants(use.Columns, use.Where)...)
			s.filters = append(s.filters, filter{use.Where, use.At.Key("where")})
		}
		f.useSheets = append(f.useSheets, s)
	}
	f.claimSheets = map[string]*sheet{}
	for _, name := range f.ClaimNames() {
		switch c, n := f.Claims[name], f.node(f.Claims[name].Data); {
		case f.Spoilt(c.At):
		case n == nil && c.Data != "":
			f.mistakes.Add(c.At.Key("data").Errorf("there is no table %q", c.Data).Suggest(c.Data, f.TableNames()))
		case n == nil:
			if err := c.Check(table.New()); err != nil && len(f.nodes) > 0 {
				f.mistakes.Add(c.At.Errorf("the claim needs data to say which table it reads").Suggest("", f.TableNames()))
			} else if !f.Spoilt(f.At.Key("data")) {
				f.mistakes.Add(err)
			}
		case (c.IsSummary() || c.Where != nil && c.Where.IsSummary()) && n.private && !n.Publish:
			f.claimSheets[name] = f.summarySheet(&sheet{node: n, name: strings.ReplaceAll(name, ".", "-"), claim: c})
		default:
			s := f.rowSheet(n, wants(nil, c.Value, c.Where)...)
			f.claimSheets[name], s.filters = s, append(s.filters, filter{c.Where, c.At.Key("where")})
		}
	}
	f.nameSheets()
}

// rowSheet returns the sheet of a table's rows, which is to hold some columns.
func (f *figure) rowSheet(n *node, columns ...want) *sheet {
	i := slices.IndexFunc(f.sheets, func(s *sheet) bool { return s.node == n && s.holds != sidecar.Summary })
	if i < 0 {
		i, f.sheets = len(f.sheets), append(f.sheets, &sheet{node: n, name: n.name, holds: sidecar.Whole})
	}
	s := f.sheets[i]
	if n.private && !n.Publish {
		s.holds, s.wanted = sidecar.Pruned, append(s.wanted, columns...)
	}
	return s
}

func (f *figure) summarySheet(s *sheet) *sheet {
	if s.holds = sidecar.Summary; !s.node.private || s.node.Publish {
		s.whole = f.rowSheet(s.node)
	}
	f.sheets = append(f.sheets, s)
	return s
}

// nameSheets gives a table's only sheet the table's name, and other summaries a suffix.
func (f *figure) nameSheets() {
	taken, counts := map[string]bool{}, map[*node]int{}
	for _, n := range f.nodes {
		taken[strings.ToLower(n.name)] = true
	}
	for _, s := range f.sheets {
		counts[s.node]++
	}
	for _, s := range f.sheets {
		if s.holds != sidecar.Summary || counts[s.node] == 1 {
			s.name = s.node.name
			continue
		}
		stem := s.node.name + "-" + s.name
		s.name = stem
		for n := 2; taken[strings.ToLower(s.name)]; n++ {
			s.name = fmt.Sprint(stem, "-", n)
		}
		taken[strings.ToLower(s.name)] = true
	}
	slices.SortFunc(f.sheets, func(a, b *sheet) int { return strings.Compare(a.name, b.name) })
}

func (r *run) sheetInputs(s *sheet, rows manifest.Hash) manifest.Inputs {
	inputs := manifest.Inputs{manifest.Table + "rows": string(rows), "holds": s.holds}
	packages := []string{code.Module + "/figures/tablecsv"}
	switch {
	case s.summary != nil:
		spec.Flatten(inputs, "summary", s.summary)
		packages = append(packages, code.Module+"/figures/summary")
	case s.claim != nil:
		spec.Flatten(inputs, "claim", claim.Claim{Value: s.claim.Value, Where: s.claim.Where})
		packages = append(packages, code.Module+"/figures/claim")
	case s.holds == sidecar.Pruned:
		for _, w := range s.wanted {
			inputs[w.label()] = "in use"
		}
		if conditions := s.conditions(); conditions != nil {
			inputs[whereLabel] = strings.Join(conditions, "\n")
			packages = append(packages, code.Module+"/figures/formula")
		}
	}
	_ = r.addCode(inputs, packages...) // refig's own packages are all registered, as a test shows
	return inputs
}

// derive returns what the sheet publishes of a table's rows.
func (s *sheet) derive(rows *table.Table) (published *table.Table, notes []string, err error) {
	switch {
	case s.summary != nil:
		if skipped := s.summary.Skipped(rows); skipped > 0 {
			notes = []string{"skipped " + formula.Count(skipped, "missing or infinite value")}
		}
		rows, err = s.summary.Apply(rows)
	case s.claim != nil:
		var value table.Value
		value, notes, err = measure(s.claim, rows)
		column := &table.Column{Name: "value", Type: value.Type}
		column.Append(value)
		rows = table.New(column)
	case s.holds == sidecar.Pruned:
		rows = table.New(slices.DeleteFunc(slices.Clone(rows.Columns), func(c *table.Column) bool {
			return !slices.ContainsFunc(s.wanted, func(w want) bool { return w.name == c.Name || !w.exact && rows.Column(w.name) == c })
		})...)
	}
	if err != nil {
		return nil, nil, err
	}
	published, err = s.rowsInUse(tablecsv.Published(rows))
	return published, notes, err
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
		if (old.Key == key || absent && sameButForCode(inputs, old.Inputs)) && r.out.Check(old.File) == nil {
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
