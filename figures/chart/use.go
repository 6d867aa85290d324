package chart

import (
	"slices"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/summary"
)

// A Use is one layer's reading of a table.
type Use struct {
	At      diag.Place
	Table   string
	Columns []string         // every name that the layer may read, sorted; those that the table lacks are to be ignored
	Where   *formula.Formula // it also reads any column that has exactly the name of one of its vars
	Summary *summary.Spec    // if not nil, the layer is drawn from this summary of the table
}

// Uses lists, in a fixed order, what the figure reads from the tables of the given names.
func (f *Figure) Uses(tables []string) ([]Use, error) {
	var errs diag.List
	_, readers := f.plans()
	uses := make([]Use, len(readers))
	for i, l := range readers {
		use := Use{At: l.At, Table: l.Data, Where: l.Where, Summary: l.summary()}
		use.Columns = slices.Concat(l.names(), l.plan.Facet, fieldsOf(l.plan.Title))
		if l.mark == &textMark {
			use.Columns = append(use.Columns, l.Text...)
		}
		slices.Sort(use.Columns)
		use.Columns = slices.Compact(use.Columns)
		switch {
		case l.Data != "" && !slices.Contains(tables, l.Data):
			errs.Add(l.At.Key("data").Errorf("there is no table %q", l.Data).Suggest(l.Data, tables))
		case l.Data != "":
		case len(tables) == 1:
			use.Table = tables[0]
		case len(tables) == 0:
			errs.Add(l.At.Errorf("the layer reads the column %q, but the figure has no table", l.names()[0]).
				Hintf("add one as [data.NAME]"))
		default:
			errs.Add(l.At.Errorf("the figure has several tables, so the layer needs data = \"NAME\"").Suggest("", tables))
		}
		uses[i] = use
	}
	return uses, errs.Err()
}

// names returns the names that the layer itself may read as columns.
func (l *layer) names() []string {
	var names []string
	for _, c := range l.channels() {
		for _, v := range c.values {
			names = append(names, v.Text)
		}
	}
	names = append(names, l.Color, l.Dash, l.Group)
	for _, template := range slices.Concat(l.Label, l.Text) {
		names = append(names, fieldsOf(template)...)
	}
	if l.Where != nil {
		names = append(names, slices.DeleteFunc(slices.Clone(l.Where.Names()), l.Where.HasValue)...)
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}

// summarized returns the channel whose values a histogram, a box or a violin summarizes, and the other one.
func (l *layer) summarized() (values, by channel) {
	x, y := channel{"x", l.X}, channel{"y", l.Y}
	if len(l.Y) == 0 || len(l.X) > 0 && isSet(l.Horizontal) || l.turned {
		return x, y
	}
	return y, x
}

// summary returns what the layer is drawn from in place of its table's rows, or nil.
func (l *layer) summary() *summary.Spec {
	if l.mark == nil || l.mark.summary == "" {
		return nil
	}
	values, by := l.summarized()
	if len(values.values) == 0 {
		return nil
	}
	axis := l.plan.X
	if values.key == "y" {
		axis = l.vertical()
	}
	spec := &summary.Spec{
		At: l.At, Kind: l.mark.summary, Value: values.values[0].Text, Where: l.Where, Log: axis.Scale == "log",
		Bins: l.Bins, Width: l.BinWidth, Range: l.BinRange, Normalize: l.Normalize, Bandwidth: l.Bandwidth,
	}
	keys := append(slices.Clone(l.plan.Facet), l.Color)
	for _, v := range by.values {
		keys = append(keys, v.Text)
	}
	for _, key := range keys {
		if key != "" && !slices.Contains(spec.By, key) {
			spec.By = append(spec.By, key)
		}
	}
	if l.mayTurn() && !l.turned {
		spec.Other, spec.OtherLog = l.X[0].Text, l.plan.X.Scale == "log"
	}
	return spec
}

func (l *layer) vertical() Axis {
	if l.Axis == "right" {
		return l.plan.Right
	}
	return l.plan.Y
}
