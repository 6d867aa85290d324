package pipeline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refig/refig/figures/claim"
	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/summary"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// A sheet is a sidecar that a figure is to publish.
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

// sheetInputs returns the inputs of a sidecar whose table has this hash.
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
	_ = r.code.Add(inputs, packages...) // refig's own packages are all registered, as a test shows
	return inputs
}

// derive returns what the sheet publishes of a table's rows.
func (s *sheet) derive(rows *table.Table) (published *table.Table, notes []string, err error) {
	switch {
	case s.summary != nil:
		if skipped := s.summary.Skipped(rows); skipped > 0 {
			notes = []string{"skipped " + plural.Count(skipped, "missing or infinite value")}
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

// published holds a figure's sidecars. The picture and the claims are functions of these and the config alone.
type published map[*sheet]*publishedSheet

type publishedSheet struct {
	sidecar.Sidecar
	rows func() (*table.Table, error)
}

// stamp is all that a reader of a sidecar depends on: its bytes, and the types that they are read as.
func stamp(s sidecar.Sidecar) string {
	text := string(s.SHA256) + " "
	for _, h := range s.Columns {
		text += fmt.Sprintf("%.2s", h.Type)
	}
	return text
}

// publish returns the sheet's sidecar for a table's rows, and its content.
func (s *sheet) publish(rows *table.Table, work sidecar.Work) (*publishedSheet, []byte, error) {
	rows, notes, err := s.derive(rows)
	if err != nil {
		return &publishedSheet{}, nil, err
	}
	output := sidecar.NewOutput(s.path(), tablecsv.Encode(rows))
	entry := sidecar.Sidecar{
		File: output.File, Table: s.node.name, Holds: s.holds,
		Rows: rows.Len(), Columns: tablecsv.Headings(rows), Notes: notes, Work: work,
	}
	return &publishedSheet{entry, func() (*table.Table, error) { return rows, nil }}, output.Content, nil
}
