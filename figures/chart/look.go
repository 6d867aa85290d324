package chart

import (
	"cmp"
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/refig/refig/figures/chart/ink"
)

// A look is how a series is drawn. Where a field is zero, its mark chooses.
type look struct {
	color       color.NRGBA
	dash        string
	marker      string // the shape of its points
	hatch       string
	marked      bool // the author asked for markers, so a line has them too
	interval    bool // it has error bars or a band
	stacked     bool
	open        bool
	width, size vg.Length
	opacity     float64
}

// dashes holds each pattern in units of a line's weight.
var dashes = map[string][]vg.Length{
	"dashed":     {3.5, 2},
	"dotted":     {1, 1.5},
	"dashdot":    {5, 1.5, 1, 1.5},
	"long":       {7.5, 2},
	"dashdotdot": {5, 1.5, 1, 1.5, 1, 1.5},
}

// The dashes and markers that series take in turn. The first two colours differ enough in lightness to both be solid.
var (
	dashByHue     = []string{"solid", "solid", "dashed", "dashdot", "long", "dotted", "dashdotdot", "dashed", "long", "dashdot", "dotted"}
	dashByPattern = []string{"solid", "dashed", "dotted", "dashdot", "long", "dashdotdot"}
	markerByTurn  = []string{"circle", "square", "triangle", "diamond", "down", "plus", "cross", "star"}
)

// line returns the look as a stroke, which is as heavy as usual unless the author said otherwise.
func (l look) line(usual vg.Length) draw.LineStyle {
	style := draw.LineStyle{Color: l.faded(1), Width: cmp.Or(l.width, usual)}
	for _, d := range dashes[l.dash] {
		style.Dashes = append(style.Dashes, times(d, max(style.Width, 0.9)))
	}
	return style
}

// faded returns the look's colour, as opaque as usual unless the author said otherwise.
func (l look) faded(usual float64) color.NRGBA { return ink.Fade(l.color, cmp.Or(l.opacity, usual)) }

// solid returns the look as it serves for the parts of a mark that are never dashed.
func (l look) solid() look {
	l.dash = ""
	return l
}

// apply overrides the parts of the look that a style names.
func (l *look) apply(s Style) {
	if c, ok := ink.Parse(s.Color); ok {
		l.color = c
	}
	if s.Open != nil {
		l.open = *s.Open
	}
	l.dash, l.marker, l.opacity = cmp.Or(s.Dash, l.dash), cmp.Or(s.Marker, l.marker), cmp.Or(s.Opacity, l.opacity)
	l.hatch = cmp.Or(s.Hatch, l.hatch)
	l.width, l.size = cmp.Or(vg.Length(s.Width), l.width), cmp.Or(vg.Length(s.Size), l.size)
}

// style returns the style that its layer gives a series.
func (s *series) style() Style {
	if s.elements() == 1 && s.Color != "" {
		return pick(s.Style, s.nth)
	}
	return pick(s.Style, s.element)
}

// tint returns the colour of a series' i-th row.
func (s *series) tint(i int) color.NRGBA {
	switch {
	case s.shade == nil || s.style().Color != "":
		return s.look.color
	case math.IsNaN(s.shade.values[i]):
		return ink.Grey
	}
	return s.shade.axis.ramp.At(s.shade.axis.scale.Position(s.shade.values[i]))
}
