package chart

import (
	"cmp"
	"slices"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/summary"
	"github.com/refig/refig/figures/table"
)

// A plan is a panel or an inset with all that it inherits.
type plan struct {
	Panel
	layers []*layer
	insets []*plan
	inset  *Inset // nil for a panel
	host   *plan  // an inset's panel
}

// magnifies reports whether p is an inset that shows its panel's layers again.
func (p *plan) magnifies() bool { return p.inset != nil && len(p.inset.Layers) == 0 }

// A layer is a Layer in one plan.
type layer struct {
	*Layer
	written *Layer // as the config has it, in all the plans that inherit it
	turned  bool   // it is a box or a violin whose y turned out to hold the categories
	plan    *plan
	mark    *mark // nil if there is no such mark
	use     int   // its index among the figure's uses, or -1 if it reads no table
}

// Empty reports whether the figure has no layer anywhere.
func (f *Figure) Empty() bool {
	filled := func(p Panel) bool {
		return len(p.Layers) > 0 || slices.ContainsFunc(p.Insets, func(i Inset) bool { return len(i.Layers) > 0 })
	}
	return !filled(f.Panel) && !slices.ContainsFunc(f.Panels, filled)
}

// plans returns the figure's panels, and in order the layers that read a table.
func (f *Figure) plans() (plans []*plan, readers []*layer) {
	adopt := func(p *plan, layers []Layer) {
		for i := range layers {
			l := &layer{Layer: layers[i].spelt(), written: &layers[i], plan: p, mark: markNamed(layers[i].Mark), use: -1}
			if len(l.names()) > 0 {
				l.use, readers = len(readers), append(readers, l)
			}
			p.layers = append(p.layers, l)
		}
	}
	add := func(panel Panel, inherited []Layer) {
		p := &plan{Panel: panel}
		adopt(p, inherited)
		adopt(p, panel.Layers)
		for i := range panel.Insets {
			inset := &plan{Panel: Panel{Plot: panel.Insets[i].Plot, Facet: panel.Facet}, inset: &panel.Insets[i], host: p}
			adopt(inset, inset.Layers)
			if inset.magnifies() {
				inset.layers, inset.Color = p.layers, panel.Color
				inset.X, inset.Y, inset.Right = inset.X.magnify(panel.X), inset.Y.magnify(panel.Y), inset.Right.magnify(panel.Right)
			}
			p.insets = append(p.insets, inset)
		}
		plans = append(plans, p)
	}
	if len(f.Panels) == 0 {
		add(f.Panel, nil)
	}
	for _, panel := range f.Panels {
		add(panel.inherit(f.Panel), f.Layers)
	}
	return plans, readers
}

// inherit fills what p leaves out from the top level, but for a title that shows no column, which is the whole figure's.
func (p Panel) inherit(top Panel) Panel {
	p.X, p.Y, p.Right = p.X.inherit(top.X), p.Y.inherit(top.Y), p.Right.inherit(top.Right)
	p.Color = Colors{
		At: cmp.Or(p.Color.At, top.Color.At), Label: cmp.Or(p.Color.Label, top.Color.Label),
		Scale: cmp.Or(p.Color.Scale, top.Color.Scale), Scheme: cmp.Or(p.Color.Scheme, top.Color.Scheme),
		Range: orList(p.Color.Range, top.Color.Range), Order: orList(p.Color.Order, top.Color.Order),
	}
	if len(fieldsOf(top.Title)) > 0 {
		p.Title = cmp.Or(p.Title, top.Title)
	}
	p.Legend, p.Equal, p.Aspect = cmp.Or(p.Legend, top.Legend), cmp.Or(p.Equal, top.Equal), cmp.Or(p.Aspect, top.Aspect)
	p.Facet, p.Insets = orList(p.Facet, top.Facet), orList(p.Insets, top.Insets)
	return p
}

func (a Axis) inherit(top Axis) Axis {
	if a.Ticks == nil && a.Order == nil {
		a.TickLabels = orList(a.TickLabels, top.TickLabels)
	}
	return Axis{
		At: cmp.Or(a.At, top.At), Label: cmp.Or(a.Label, top.Label), Scale: cmp.Or(a.Scale, top.Scale),
		Range: orList(a.Range, top.Range), Zero: cmp.Or(a.Zero, top.Zero), Reverse: cmp.Or(a.Reverse, top.Reverse),
		Threshold: cmp.Or(a.Threshold, top.Threshold), Ticks: orList(a.Ticks, top.Ticks), TickLabels: a.TickLabels,
		Format: cmp.Or(a.Format, top.Format), Order: orList(a.Order, top.Order),
		Grid: cmp.Or(a.Grid, top.Grid), Hide: cmp.Or(a.Hide, top.Hide),
	}
}

// magnify fills an inset's axis with the kind of scale that its panel has.
func (a Axis) magnify(of Axis) Axis {
	inherited := Axis{At: of.At, Label: new(""), Reverse: of.Reverse, Order: of.Order}
	if a.Scale == "" || a.Scale == of.Scale {
		inherited.Scale, inherited.Threshold = of.Scale, of.Threshold
		if of.Scale == "log" {
			inherited.Zero = of.Zero
		}
	}
	return a.inherit(inherited)
}

func orList[T any](own, inherited []T) []T {
	if own != nil {
		return own
	}
	return inherited
}

func isSet(b *bool) bool { return b != nil && *b }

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
			errs.Add(l.At.Errorf("the layer reads the column %q, but the figure has no table", l.names()[0]).Hintf("add one as [data.NAME]"))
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

// A channel is one of a layer's keys that gives positions.
type channel struct {
	key    string
	values []table.Value
}

func (l *Layer) channels() []channel {
	return []channel{{"x", l.X}, {"y", l.Y}, {"x2", l.X2}, {"y2", l.Y2}, {"low", l.Low}, {"high", l.High}, {"error", l.Error}}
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
