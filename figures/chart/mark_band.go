package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/chart/room"
	"github.com/refig/refig/figures/diag"
)

// A band lies between low and high or, with neither, is the area under y.
var bandMark = mark{
	name: "band", takes: "x y low high error interval color group label gaps horizontal stack", styles: "color opacity",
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

// fillBetween fills from a series' low to its high, or else from its foot to its values.
func fillBetween(p *pen, s *series, l look, route func(run []vg.Point) []vg.Point) {
	var lows, highs []vg.Point
	c := l.faded(intervalOpacity)
	if s.low != nil {
		lows, highs = p.project(s, s.low), p.project(s, s.high)
	} else {
		lows, highs, c = p.feet(s), p.project(s, s.v), l.faded(areaOpacity)
		if s.Stack {
			c = l.faded(stackOpacity)
		}
	}
	var cut []vg.Point // a point of each run that lies wholly beyond the frame
	for _, run := range s.runs(func(i int) bool { return !math.IsNaN(float64(s.rise(lows[i]) + s.rise(highs[i]))) }) {
		seen := func(i int) bool { return room.Overlap(room.Grow(between(lows[i], highs[i]), 0.5), p.panel.frame) }
		if first, last := run[0], run[len(run)-1]; !slices.ContainsFunc(run, seen) && !room.Overlap(between(lows[first], highs[last]), p.panel.frame) {
			cut = append(cut, highs[run[len(run)/2]])
		}
		if len(run) == 1 {
			p.stroke(look{color: l.color, opacity: 0.4}.line(2*p.venue.line), lows[run[0]], highs[run[0]])
			continue
		}
		back := slices.Clone(route(take(lows, run)))
		slices.Reverse(back)
		p.fill(c, slices.Concat(route(take(highs, run)), back))
	}
	if s.mark.role == follower {
		p.begin(p.part.name+" ends", strokes)
		p.beyond(l, cut)
		p.trace(s, highs)
	}
}

func bandKey(p *pen, l look, box vg.Rectangle) {
	usual := intervalOpacity
	if l.stacked {
		usual = stackOpacity
	} else if !l.interval {
		usual = areaOpacity
	}
	p.wash(l.faded(usual), corners(box))
}
