package chart

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refig/refig/figures/chart/ink"
	"github.com/refig/refig/figures/scale"
	"github.com/refig/refig/figures/table"
)

// An axis is a scale with all that is read against it, in one panel or in several that share it.
type axis struct {
	Axis
	dimension dimension
	label     string
	panels    []*panel
	series    []*series
	vectors   []*vector
	options   scale.Options
	scale     *scale.Scale
	ramp      *ink.Ramp // for a colour bar
}

// makeAxes gives each panel its axes, and each series its values as numbers.
func (j *job) makeAxes() {
	type planned struct {
		plan      *plan
		dimension dimension
	}
	all := j.everyPanel()
	whole, shared := map[planned]*axis{}, map[string]*axis{}
	for n, p := range all {
		for d := range dimensions {
			// The facets of a plan have the same axes, whatever rows each happens to have.
			model := whole[planned{p.plan, d}]
			if model == nil {
				model = p.gather(d, slices.DeleteFunc(slices.Clone(all), func(q *panel) bool { return q.plan != p.plan }))
				whole[planned{p.plan, d}] = model
				if host := whole[planned{p.host, d}]; host != nil && model.Label == nil && model.showsPartOf(host) {
					model.label = host.label
				}
			}
			if len(model.vectors) == 0 && d >= right {
				continue
			}
			key, share := model.signature(), cmp.Or(j.figure.Share, "both")
			if p.inset != nil || share == "none" || share == "x" && d != bottom || share == "y" && d == bottom {
				key = fmt.Sprint(n, d)
			}
			a := shared[key]
			if a == nil {
				a = &axis{Axis: model.Axis, dimension: d, label: model.label, ramp: model.ramp}
				a.options.Kind, _ = kindOf(a.Axis, model.vectors)
				shared[key], j.axes = a, append(j.axes, a)
			}
			a.join(p)
			p.axes[d] = a
		}
	}
	for _, a := range j.axes {
		j.errs.Add(a.measure())
	}
}

// join adds a panel, with all that it reads against the axis.
func (a *axis) join(p *panel) {
	a.panels = append(a.panels, p)
	for _, s := range p.series {
		if on := slices.DeleteFunc(s.vectors(), func(v *vector) bool { return v.dimension != a.dimension }); len(on) > 0 {
			a.series, a.vectors = append(a.series, s), append(a.vectors, on...)
		}
	}
}

// gather returns the axis that a plan's panels would have if they shared it with no others.
func (p *plan) gather(d dimension, panels []*panel) *axis {
	a := &axis{Axis: p.axis(d), dimension: d}
	for _, panel := range panels {
		a.join(panel)
	}
	if d == shade && len(a.vectors) > 0 {
		a.ramp = p.ramp()
	}
	if a.Label != nil {
		a.label = *a.Label
	} else if i := slices.IndexFunc(a.series, func(s *series) bool { return s.mark.depth == backdrop && len(s.Label) > 0 }); d == shade && i >= 0 {
		a.label = a.series[i].pattern
	} else if names := a.columns(); len(names) <= 3 {
		a.label = literal(strings.Join(names, ", "), false)
	}
	return a
}

// columns returns the columns that name an axis: those of its leading marks or, failing them, of any.
func (a *axis) columns() []string {
	var byRole [annotation + 1][]string
	for _, s := range a.series {
		for _, v := range []*vector{s.u, s.v, s.shade} {
			if v != nil && v.dimension == a.dimension && v.name != "" && !slices.Contains(byRole[s.mark.role], v.name) {
				byRole[s.mark.role] = append(byRole[s.mark.role], v.name)
			}
		}
	}
	for _, names := range byRole {
		if len(names) > 0 {
			return names
		}
	}
	return nil
}

// showsPartOf reports whether another axis shows every column that names this one.
func (a *axis) showsPartOf(other *axis) bool {
	names, others := a.columns(), other.columns()
	return other.Label != nil && len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(others, name) })
}

// signature is the same for axes that may be shared: those of one plan, and those that are labelled and set alike.
func (a *axis) signature() string {
	kind, _ := kindOf(a.Axis, a.vectors) // a mistake is reported when the axis is measured
	var name string
	if a.label == "" && len(a.vectors) > 0 {
		name = a.vectors[0].name
	}
	return fmt.Sprintf("%d %q %q %s %v %v %v %v %v %q %q %v %p", a.dimension, a.label, name, kind, a.Range, isSet(a.Zero),
		a.Reverse != nil && *a.Reverse, a.Threshold, a.Ticks, a.TickLabels, a.Format, a.Order, a.ramp)
}

// kindOf returns the kind of scale that suits an axis' config and the types of what it shows.
func kindOf(config Axis, vectors []*vector) (scale.Kind, error) {
	kind, cause := scale.Kind(config.Scale), "the axis has scale = \""+config.Scale+"\""
	for _, constants := range []bool{false, true} { // columns have the first say
		for _, v := range vectors {
			if (v.name == "") != constants {
				continue
			}
			t, what := v.column.Type, fmt.Sprintf("the column %q holds", v.name)
			if constants {
				what = "this position is of type"
			}
			natural := scale.Linear
			if categorical(t) {
				natural = scale.Category
			} else if t == table.Time {
				natural = scale.Time
			}
			switch {
			case kind == "":
				kind, cause = natural, fmt.Sprintf("on the same axis %s %s", what, t)
			case kind == natural, kind == scale.Category && (config.Scale != "" || constants && t.Numeric()):
			case natural == scale.Linear && kind != scale.Category && kind != scale.Time:
			default:
				return kind, v.at.Errorf("%s %s, but %s", what, t, cause).Hintf(`one axis shows one type; scale = "category" shows any as names`)
			}
		}
	}
	return cmp.Or(kind, scale.Linear), nil
}

// optionsOf returns what an axis' config asks of its scale.
func optionsOf(config Axis, kind scale.Kind) (scale.Options, error) {
	o := scale.Options{
		Kind: kind, Zero: isSet(config.Zero), Reverse: isSet(config.Reverse),
		Threshold: config.Threshold, Labels: config.TickLabels, Format: config.Format,
	}
	if kind == scale.Category {
		if config.Range != nil {
			return o, config.At.Key("range").Errorf("an axis of categories has no range").Hintf("choose rows with where, and arrange them with order")
		}
		return o, nil
	}
	number := func(key string, v table.Value) (float64, error) {
		switch {
		case kind == scale.Time && v.Type != table.Time:
			return 0, config.At.Key(key).Errorf("%q is not a date", v).Hintf("write it with no quotes, as 2024-01-31")
		case kind != scale.Time && !v.Type.Numeric() || !finite(v.Number()):
			return 0, config.At.Key(key).Errorf("%q is not a finite number", v)
		}
		return v.Number(), nil
	}
	for i, end := range config.Range {
		if end.Text == "auto" {
			continue
		}
		x, err := number("range", end)
		if err != nil {
			return o, err
		}
		*[]**float64{&o.Min, &o.Max}[i] = &x
	}
	if o.Min != nil && o.Max != nil && *o.Min >= *o.Max {
		return o, config.At.Key("range").Errorf("the range must run from the lesser end to the greater").Hintf("to run the other way, add reverse = true")
	}
	for _, tick := range config.Ticks {
		x, err := number("ticks", tick)
		if err != nil {
			return o, err
		}
		o.Ticks = append(o.Ticks, x)
	}
	return o, nil
}

// measure settles the axis' kind, and turns its vectors into numbers.
func (a *axis) measure() error {
	kind, err := kindOf(a.Axis, a.vectors)
	if err != nil {
		return err
	}
	if len(a.vectors) == 0 {
		kind = a.options.Kind // that of the plan's other facets
	}
	if a.Scale == "" && kind == scale.Linear && a.wantsCategories() {
		kind = scale.Category
	}
	if a.options, err = optionsOf(a.Axis, kind); err != nil {
		return err
	}
	a.options.Integer = len(a.vectors) > 0
	for _, v := range a.vectors {
		v.axis = a
		if kind != scale.Category {
			v.values = v.column.AsFloats()
			a.options.Integer = a.options.Integer && (v.column.Type == table.Integer || v.name == "" && len(a.vectors) > 1)
		}
	}
	if kind == scale.Category {
		return a.categorize()
	}
	return nil
}
