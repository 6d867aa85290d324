package chart

import (
	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/summary"
)

// marks lists every mark. Layer.Mark's enum tag names the same ones.
var marks = []*mark{
	&lineMark,
	&stepMark,
	&pointsMark,
	&bandMark,
	&errorbarMark,
	&barMark,
	&histogramMark,
	&boxMark,
	&violinMark,
	&heatmapMark,
	&contourMark,
	&ruleMark,
	&spanMark,
	&arrowMark,
	&textMark,
}

// A mark is one way to draw a series.
type mark struct {
	name string

	// The keys that a layer must have, those that it may have besides mark, data, where and axis,
	// and those that its style may have. Each list is separated by spaces.
	needs, takes, styles string

	role     role
	depth    depth
	summary  summary.Kind // the summary that it is drawn from, if any
	columns  []string     // those of the summary that it reads
	joins    bool         // it connects one row to the next
	slotted  bool         // each row fills a slot along the axis, as a bar does
	grounded bool         // it rises from zero
	dotted   bool         // it has a marker at each row
	grid     bool         // its rows are the cells of a grid, and color gives their heights

	// check, if not nil, finds mistakes that the lists of keys do not.
	check func(l *layer) *diag.Error
	// read, if not nil, takes the place of reading the layer's channels.
	read func(s *series)
	// arrange, if not nil, adjusts a layer's series in one panel once their values are numbers.
	arrange func(all []*series) error
	draw    func(p *pen, s *series)
	// key, if not nil, draws the mark's sample in a legend.
	key func(p *pen, l look, box vg.Rectangle)
}

// A role says where a series with no name gets its colour.
type role int

const (
	leader     role = iota // from the palette
	follower               // from the leader that it belongs to, as a band does from its line
	annotation             // it is grey
)

// A depth orders the marks of a panel from the back. Within one depth, later layers are in front.
type depth int

const (
	backdrop depth = iota
	shading
	filled
	guides
	strokes
)

func markNamed(name string) *mark {
	for _, m := range marks {
		if m.name == name {
			return m
		}
	}
	return nil
}

func markNames() []string {
	names := make([]string, len(marks))
	for i, m := range marks {
		names[i] = m.name
	}
	return names
}
