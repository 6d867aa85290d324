package pipeline

import (
	"fmt"
	"strings"

	"github.com/refig/refig/figures/claim"
	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// judgingWork returns the inputs of a figure's claims.
func (r *run) judgingWork(f *figure, sheets published) (sidecar.Work, error) {
	inputs := manifest.Inputs{}
	if len(f.Claims) == 0 {
		return sidecar.WorkOf(inputs), nil
	}
	spec.Flatten(inputs, "", f.Claims)
	for _, s := range f.claimSheets {
		inputs[manifest.Sidecar+s.name] = strings.Join(append([]string{stamp(sheets[s].Sidecar)}, sheets[s].Notes...), " ")
	}
	err := r.code.Add(inputs, code.Module+"/figures/claim")
	return sidecar.WorkOf(inputs), err
}

// judge returns the verdicts on a figure's claims.
func (f *figure) judge(sheets published) ([]sidecar.Claim, error) {
	verdicts := []sidecar.Claim{}
	var mistakes diag.List
	for _, name := range f.ClaimNames() {
		c, s := f.Claims[name], f.claimSheets[name]
		entry := sidecar.Claim{Name: name, Says: c.Says, Source: c.Source, Formula: c.Value.String()}
		if c.Where != nil {
			entry.Where = c.Where.String()
		}
		rows, err := table.New(), error(nil)
		if s != nil {
			entry.Sidecar = sheets[s].Path
			if rows, err = sheets[s].rows(); err != nil {
				return nil, err
			}
		}
		var value table.Value
		switch {
		case s == nil || s.claim == nil:
			value, entry.Notes, err = measure(c, rows)
		case rows.Len() != 1:
			err = fmt.Errorf("%s has %d rows, not one", entry.Sidecar, rows.Len())
		default:
			value, entry.Notes = rows.Columns[0].Value(0), sheets[s].Notes
		}
		mistakes.Add(c.At.Wrap(err))
		verdict := c.Judge(value)
		entry.Value = sidecar.JSONValue(value)
		entry.Text = verdict.Text
		entry.TeX = verdict.TeX
		entry.Expected = verdict.Expected
		entry.Holds = verdict.Holds
		verdicts = append(verdicts, entry)
	}
	return verdicts, mistakes.Err()
}

// measure returns a claim's value, rounded as a sidecar would have it.
func measure(c *claim.Claim, rows *table.Table) (table.Value, []string, error) {
	value, notes, err := c.Measure(rows)
	if err != nil {
		return table.NumberValue(0), nil, err
	}
	column, err := c.Value.Eval(rows.Take(nil)) // says whether the value is computed or only read
	if err != nil {
		return value, nil, err
	}
	column = &table.Column{Type: value.Type, Computed: column.Computed}
	column.Append(value)
	return tablecsv.Published(table.New(column)).Columns[0].Value(0), notes, nil
}
