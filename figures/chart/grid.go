package chart

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/scale"
)

// Distances in a grid of panels, in points.
const (
	gutter     = 7
	leastFrame = 16
)

// A grid is panels in rows. The frames of a column have one width, and those of a row one height.
type grid struct {
	*job
	panels []*panel
	cols   int
	sides  []margins // by column; only left and right count
	ends   []margins // by row; only top and bottom count
}

func (j *job) newGrid(panels []*panel, cols int) *grid {
	g := &grid{job: j, panels: panels, cols: cols, sides: make([]margins, cols), ends: make([]margins, (len(panels)+cols-1)/cols)}
	for i, p := range panels {
		p.trim = trim{}
		for d, a := range p.axes {
			if a != nil && a.onlyContours() && a.Label == nil { // they carry their own heights
				a = nil
			}
			p.rulers[d] = ruler{axis: a, numbered: true, titled: true, until: p}
		}
		for d, step := range [dimensions][2]int{bottom: {1, 0}, left: {0, -1}, right: {0, 1}, shade: {0, 1}} {
			r, outer := &p.rulers[d], g.neighbour(i, step[0], step[1])
			if r.axis == nil || outer == nil || outer.axes[d] == nil || outer.hides(dimension(d)) {
				continue
			}
			r.numbered = outer.axes[d] != r.axis
			r.titled = r.numbered && (outer.axes[d].label != r.label || outer.plan != p.plan)
			if dimension(d) == shade && !r.numbered {
				r.axis = nil
			}
		}
	}
	g.spanTitles()
	return g
}

// neighbour returns the panel some rows down and columns across from the i-th, or nil.
func (g *grid) neighbour(i, down, across int) *panel {
	col, k := i%g.cols+across, i+down*g.cols+across
	if col < 0 || col >= g.cols || k < 0 || k >= len(g.panels) {
		return nil
	}
	return g.panels[k]
}

// spanTitles gives a run of facets with the same axis title one title for all.
func (g *grid) spanTitles() {
	for i, p := range g.panels {
		for d, step := range [][2]int{bottom: {0, 1}, left: {1, 0}} {
			r := &p.rulers[d]
			for n := 1; r.titled && r.until != nil; n++ {
				next := g.neighbour(i, n*step[0], n*step[1])
				if next == nil || next.plan != p.plan || !next.rulers[d].titled || next.rulers[d].label != r.label {
					break
				}
				r.until, next.rulers[d].until = next, nil
			}
		}
	}
}

// settle finds the frames for a grid of the given width and, unless it is zero, height, and returns the height.
// The grid's top left corner is at the origin. Ticks depend on the frames, and margins on the ticks,
// so it goes round until nothing needs more room.
func (g *grid) settle(width, height vg.Length) (vg.Length, error) {
	const rounds, trials = 30, 2
	var errs diag.List
	for round := range rounds {
		total, ok := g.place(width, height)
		if !ok && round > trials {
			break
		}
		errs = nil
		grown := false
		sides, ends := make([]margins, len(g.sides)), make([]margins, len(g.ends))
		if round >= trials {
			sides, ends = slices.Clone(g.sides), slices.Clone(g.ends)
		}
		for i, p := range g.panels {
			least := p.least
			errs.Add(g.measureTrim(p))
			if round < trials {
				p.least = 0
			}
			grown = grown || height == 0 && p.least > least && total < MaxSide
			sides[i%g.cols] = sides[i%g.cols].max(margins{left: p.margin.left, right: p.margin.right})
			ends[i/g.cols] = ends[i/g.cols].max(margins{top: p.margin.top, bottom: p.margin.bottom})
		}
		if ok && !grown && (round >= trials || len(errs) == 0) && slices.Equal(sides, g.sides) && slices.Equal(ends, g.ends) {
			return total, errs.Err()
		}
		g.sides, g.ends = sides, ends
	}
	if at := g.panels[0].At; g.panels[0].inset != nil {
		return 0, at.Errorf("the inset's labels leave no room for its frame").Hintf("raise its size, or hide its axes")
	}
	return 0, g.figure.At.Errorf("the labels leave no room for the frames").
		Hintf(`enlarge the figure (width = "full", or a greater height), put fewer panels in a row with columns, or shorten the labels`)
}

// place sets the frames by the present margins, and returns the grid's height and whether the frames are big enough.
func (g *grid) place(width, height vg.Length) (total vg.Length, ok bool) {
	width -= gutter * vg.Length(g.cols-1)
	for _, m := range g.sides {
		width -= m.left + m.right
	}
	width = share(width, 1, g.cols)
	ok, width = width >= leastFrame, max(width, leastFrame)

	heights := make([]vg.Length, len(g.ends))
	for i, p := range g.panels {
		heights[i/g.cols] = max(heights[i/g.cols], g.natural(p, width))
		if height == 0 {
			heights[i/g.cols] = max(heights[i/g.cols], snap(p.least))
		}
	}
	var frames vg.Length
	total = gutter * vg.Length(len(heights)-1)
	for row, m := range g.ends {
		total, frames = total+m.top+m.bottom, frames+heights[row]
	}
	if height > 0 {
		for row, h := range heights {
			h = snap(h * (height - total) / frames)
			ok, heights[row] = ok && h >= leastFrame, max(h, leastFrame)
		}
	}

	var x, y vg.Length
	for i, p := range g.panels {
		row, col := i/g.cols, i%g.cols
		if col == 0 {
			x, y = 0, y-g.ends[row].top-heights[row]
		}
		cell := boxAt(x+g.sides[col].left, y, width, heights[row])
		p.frame = p.shrink(cell)
		p.edge = x + p.frame.Min.X - cell.Min.X
		if x = cell.Max.X + g.sides[col].right + gutter; col == g.cols-1 {
			y -= g.ends[row].bottom + gutter
		}
	}
	return cmp.Or(height, total+frames), ok
}

// natural returns the height that suits a frame of the given width.
func (g *grid) natural(p *panel, width vg.Length) vg.Length {
	const tallest, tallestStacked = 165, 105
	y := p.axes[left]
	height := min(times(width, 0.68), tallest)
	switch ratio := p.ratio(); {
	case p.Aspect > 0:
		height = times(width, p.Aspect)
	case ratio > 0:
		height = min(times(width, ratio), max(times(width, 1.1), 120), 230)
	case y.options.Kind == scale.Category && !y.counts() && !p.hasGrid():
		pitch := 0
		for _, s := range p.series {
			if pitch = max(pitch, 9+6*s.slots); s.mark.summary != "" {
				pitch = max(pitch, 10+12*s.slots)
			}
		}
		n := len(y.options.Categories)
		height = vg.Length(max(n*pitch, min(n*(pitch+6), 100), 40))
	case p.hasGrid():
		height = min(times(width, 0.85), 190)
	case g.cols > 1 && len(g.panels) > g.cols:
		height = min(times(width, 0.8), tallestStacked+10)
	case g.cols > 1:
		height = min(times(width, 0.8), max(times(width, 0.66), 112), tallest)
	case len(g.panels) > 1:
		height = min(height, tallestStacked)
	}
	return max(snap(height), leastFrame)
}

func (p *panel) hasGrid() bool {
	return slices.ContainsFunc(p.series, func(s *series) bool { return s.mark.grid })
}

// ratio returns the height over the width that gives a unit one length on both axes, or 0 if that is not asked for.
func (p *panel) ratio() float64 {
	if !isSet(p.Equal) {
		return 0
	}
	span := func(a *axis) float64 {
		lo, hi := a.scale.Range()
		if a.options.Kind == scale.Log {
			return portable.Log10(hi) - portable.Log10(lo)
		}
		return hi - lo
	}
	return span(p.axes[left]) / span(p.axes[bottom])
}

// shrink returns the largest frame of the panel's ratio in a cell.
func (p *panel) shrink(cell vg.Rectangle) vg.Rectangle {
	ratio, size := p.ratio(), cell.Size()
	if ratio == 0 {
		return cell
	}
	width, height := min(size.X, snap(float64(size.Y)/ratio)), min(size.Y, snap(times(size.X, ratio)))
	return boxAt(cell.Min.X+snap((size.X-width)/2), cell.Max.Y-height, width, height)
}

// checkRatio returns an error if equal units cannot be drawn.
func (p *panel) checkRatio() error {
	const most = 20
	x, y := p.axes[bottom].options, p.axes[left].options
	switch ratio := p.ratio(); {
	case !isSet(p.Equal):
	case x.Kind != y.Kind || x.Kind == scale.Log1p || x.Kind == scale.Symlog || x.Kind == scale.Log && (x.Zero || y.Zero):
		return p.At.Key("equal").Errorf("equal units need two axes of one kind: linear, category, or log with no notch")
	case math.IsNaN(ratio) || ratio > most || ratio < 1.0/most:
		return p.At.Key("equal").Errorf("with equal units the frame would be %.3g times as high as wide", ratio).
			Hintf("give the axes ranges that are more alike")
	}
	return nil
}

// move shifts every frame.
func (g *grid) move(by vg.Point) {
	for _, p := range g.panels {
		p.frame, p.edge = p.frame.Add(by), p.edge+by.X
	}
}
