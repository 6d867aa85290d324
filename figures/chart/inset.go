package chart

import (
	"cmp"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/chart/ink"
	"github.com/refig/refig/figures/chart/room"
)

// drawInset draws an inset where it hides the least of its panel.
func (j *job) drawInset(host, p *panel) {
	const usualSize, margin = 0.42, 3
	pen, size := host.pen, cmp.Or(p.inset.Size, usualSize)
	extent := point(snap(times(host.frame.Size().X, size)), snap(times(host.frame.Size().Y, size+0.04)))
	if p.magnifies() {
		pen.markMagnified(p)
	}
	var best vg.Rectangle
	least := -1
	for _, spot := range spots(room.Grow(host.frame, -margin), extent, p.inset.Corner) {
		if covered := pen.room.Ink(spot); pen.room.Open(spot) && (least < 0 || covered < least) {
			best, least = spot, covered
		}
		if p.inset.Corner != "" {
			break
		}
	}
	if least < 0 {
		j.errs.Add(p.At.Errorf("the inset has no room in its panel").Hintf("lower its size, or choose another corner"))
		return
	}
	g := j.newGrid([]*panel{p}, 1)
	if _, err := g.settle(extent.X, extent.Y); err != nil {
		j.errs.Add(err)
		return
	}
	g.move(point(best.Min.X, best.Max.Y))
	pen.clear(best)
	j.drawPanel(p)
	p.pen.begin("paper", paper)
	p.pen.loose().wash(ink.White, corners(p.frame))
}

// markMagnified outlines the part of the frame that an inset shows.
func (p *pen) markMagnified(inset *panel) {
	const least = 2 // so that a tiny part can still be found
	var from, to [2]vg.Length
	for d := range right {
		a := p.panel.axes[d]
		lo, hi := inset.axes[d].scale.Range()
		from[d], to[d] = p.along(a, a.scale.Position(lo)), p.along(a, a.scale.Position(hi))
	}
	box := between(point(from[0], from[1]), point(to[0], to[1]))
	if size := box.Size(); min(size.X, size.Y) < 2*least {
		box = room.Grow(box, least)
	}
	p.begin("magnified part", furniture)
	p.outline(p.hairline(ink.Axis), corners(between(nearest(p.panel.frame, box.Min), nearest(p.panel.frame, box.Max))))
}

// spots returns the places for a box in a frame, best first: the preferred corner, the other corners, and then along the edges.
func spots(frame vg.Rectangle, size vg.Point, preferred string) []vg.Rectangle {
	const steps = 8
	named := map[string][2]int{"top-right": {steps, steps}, "top-left": {0, steps}, "bottom-right": {steps, 0}, "bottom-left": {0, 0}}
	var places [][2]int
	for _, name := range []string{preferred, "top-right", "top-left", "bottom-right", "bottom-left"} {
		if place, ok := named[name]; ok {
			places = append(places, place)
		}
	}
	for _, k := range []int{4, 5, 3, 6, 2, 7, 1} {
		places = append(places, [2]int{steps, k}, [2]int{0, k}, [2]int{k, steps}, [2]int{k, 0})
	}
	slack := frame.Size().Sub(size)
	boxes := make([]vg.Rectangle, len(places))
	for i, place := range places {
		boxes[i] = boxAt(frame.Min.X+share(slack.X, place[0], steps), frame.Min.Y+share(slack.Y, place[1], steps), size.X, size.Y)
	}
	return boxes
}
