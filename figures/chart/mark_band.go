package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/diag"
)

// A band lies between low and high or, with neither, is the area under y.
var bandMark = mark{
	name: "band", takes: "x y low high error interval color group label gaps horizontal stack", styles: "color opacity hatch dash width",
	role: follower, depth: filled, joins: true, grounded: true, check: checkInterval, arrange: stack, key: bandKey,
	draw: func(p *pen, s *series) { fillBetween(p, s, s.look, func(run []vg.Point) []vg.Point { return run }) },
}

// checkInterval checks that a band or an error bar has a place and an extent.
func checkInterval(l *layer) *diag.Error {
	switch {
	case len(l.X)+len(l.Y) == 0, isSet(l.Horizontal) && len(l.Y) == 0, l.Horizontal != nil && !*l.Horizontal && len(l.X) == 0:
		return l.At.Errorf("the mark %q needs x or, if it is horizontal, y", l.Mark)
	case !l.hasInterval() && (!l.mark.joins || len(l.X) == 0 || len(l.Y) == 0):
		return l.At.Errorf("the mark %q needs low and high, or y and error", l.Mark)
	}
	return nil
}

// The usual opacities of an interval, of an area, and of an area that nothing lies under.
const intervalOpacity, areaOpacity, stackOpacity = 0.2, 0.35, 0.85

func bandOpacity(l look) float64 {
	switch {
	case l.stacked:
		return stackOpacity
	case l.interval:
		return intervalOpacity
	}
	return areaOpacity
}

// fillBetween fills from a series' low to its high, or else from its foot to its values.
func fillBetween(p *pen, s *series, l look, route func(run []vg.Point) []vg.Point) {
	var lows, highs []vg.Point
	if s.low != nil {
		lows, highs = p.project(s, s.low), p.project(s, s.high)
	} else {
		lows, highs = p.feet(s), p.project(s, s.v)
	}
	var cut []vg.Point
	for _, run := range s.runs(func(i int) bool { return !math.IsNaN(float64(s.rise(lows[i]) + s.rise(highs[i]))) }) {
		if s.mark.role == follower {
			cut = slices.Concat(cut, p.excursions(take(lows, run)), p.excursions(take(highs, run)))
		}
		if len(run) == 1 {
			p.stroke(look{color: l.color, opacity: 0.4}.line(2*p.venue.line), lows[run[0]], highs[run[0]])
			continue
		}
		top, back := route(take(highs, run)), slices.Clone(route(take(lows, run)))
		slices.Reverse(back)
		p.shade(l, bandOpacity(l), slices.Concat(top, back))
		if style := s.style(); s.mark.role == follower && (style.Dash != "" || style.Width > 0) {
			if p.curve(p.edge(l), top); s.low != nil {
				p.curve(p.edge(l), back)
			}
		}
	}
	if s.mark.role == follower {
		p.begin(p.part.name+" ends", strokes)
		p.beyond(l, cut)
		p.trace(s, highs)
	}
}

func bandKey(p *pen, l look, box vg.Rectangle) {
	p.shade(l, bandOpacity(l), corners(box))
}
