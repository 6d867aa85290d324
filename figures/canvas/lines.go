package canvas

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

const (
	// strip is the width, in grid steps, within which decimation may move a
	// point: a fifth of a point, less than a dot at 300 dpi.
	strip = 20
	// fewPoints is the length up to which a line is kept as it is.
	fewPoints = 1000
)

// Polyline strokes a line through the points, with round joins. A point that
// is not finite is a gap, and a point with no neighbour is a dot. Points that
// could not be seen are left out.
func (p *Picture) Polyline(points []vg.Point) {
	line := &shape{path: new(path), pen: p.currentPen()}
	line.pen.round = true
	var dots []vg.Point
	for len(points) > 0 {
		n := slices.IndexFunc(points, func(at vg.Point) bool { return !finite(at) })
		if n < 0 {
			n = len(points)
		}
		if run := p.thin(points[:n], false); len(run) == 1 {
			dots = append(dots, points[0])
		} else {
			line.path.addLines(run, false)
		}
		points = points[min(n+1, len(points)):]
	}
	p.addShape(line)
	if len(dots) > 0 && p.lineWidth > 0 {
		var dot vg.Path
		dot.Arc(vg.Point{}, p.lineWidth*3/4, 0, 2*math.Pi)
		dot.Close()
		p.Markers(Marker{Shape: dot, Fill: p.color}, dots, nil)
	}
}

// Polygon fills the outline through the finite points, by the non-zero rule.
// Points that could not be seen are left out.
func (p *Picture) Polygon(points []vg.Point) {
	area := &shape{path: new(path), fill: p.color}
	area.path.addLines(p.thin(points, true), true)
	p.addShape(area)
}

// thin maps a contour's finite points onto the grid and decimates them.
func (p *Picture) thin(points []vg.Point, closed bool) []point {
	placed := make([]vg.Point, 0, len(points))
	for _, at := range points {
		if at = p.matrix.apply(at); finite(at) {
			placed = append(placed, at)
		}
	}
	contour := slices.Compact(snapAll(confine(placed, p.reach(), closed)))
	if len(contour) <= fewPoints {
		return contour
	}
	for range 2 { // upright strips, then level ones
		contour = decimate(contour, closed)
		for i, at := range contour {
			contour[i] = point{X: at.Y, Y: at.X}
		}
	}
	return contour
}

// decimate shortens, in place, each run of points that stays in one upright
// strip. A stroke looks the same with the run's first, lowest, highest and
// last points (Jugel et al.'s M4), whichever way x goes between runs.
func decimate(points []point, filled bool) []point {
	kept := points[:0]
	for rest := points; len(rest) > 0; {
		n, low, high := 1, 0, 0
		for left, right := rest[0].X, rest[0].X; n < len(rest); n++ {
			if left, right = min(left, rest[n].X), max(right, rest[n].X); right-left >= strip {
				break
			}
			if rest[n].Y < rest[low].Y {
				low = n
			} else if rest[n].Y > rest[high].Y {
				high = n
			}
		}
		run := rest[:n]
		first, last, bottom, top := run[0], run[n-1], run[low].Y, run[high].Y
		switch {
		case top-bottom-max(last.Y-first.Y, first.Y-last.Y) < strip/4: // it hardly turns back
			kept = append(kept, slices.Compact([]point{first, last})...)
		case !filled:
			kept = append(kept, slices.Compact([]point{first, run[min(low, high)], run[max(low, high)], last})...)
		case n > len(rampShares):
			kept = append(kept, ramp(run, bottom, top)...)
		default:
			kept = append(kept, run...)
		}
		rest = rest[n:]
	}
	return kept
}

// rampShares are the percentiles that ramp keeps.
var rampShares = [...]int{0, 5, 25, 75, 95, 100}

// ramp replaces a jagged edge by its heights in rising order. At each height
// that fills the same share of the strip, so a noisy band fades out as it would have.
func ramp(run []point, bottom, top int) []point {
	const sample = 64
	heights := append(make([]int, 0, 2*sample+2), bottom, top)
	for i := 0; i < len(run); i += max(1, len(run)/sample) {
		heights = append(heights, run[i].Y)
	}
	slices.Sort(heights)
	first, last := run[0], run[len(run)-1]
	// The ends stay, for a neighbour may be far away.
	edge := []point{first}
	for _, share := range rampShares {
		edge = append(edge, point{X: first.X + (last.X-first.X)*share/100, Y: heights[(len(heights)-1)*share/100]})
	}
	if edge = slices.Compact(append(edge, last)); len(edge) >= len(run) {
		return run
	}
	return edge
}
