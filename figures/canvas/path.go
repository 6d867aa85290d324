package canvas

import (
	"iter"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A path is a list of verbs, named as in SVG, and the points that they take.
// Every contour starts with a move.
type path struct {
	verbs  []byte
	points []point
}

const (
	moveTo  = 'M'
	lineTo  = 'L'
	quadTo  = 'Q'
	cubicTo = 'C'
	closeUp = 'Z'
)

var arity = [256]int{moveTo: 1, lineTo: 1, quadTo: 2, cubicTo: 3}

func (p *path) add(verb byte, points ...point) {
	p.verbs, p.points = append(p.verbs, verb), append(p.points, points...)
}

// addLines adds a contour of straight lines.
func (p *path) addLines(points []point, closed bool) {
	if len(points) == 0 {
		return
	}
	p.verbs = append(append(p.verbs, moveTo), slices.Repeat([]byte{lineTo}, len(points)-1)...)
	p.points = append(p.points, points...)
	if closed {
		p.add(closeUp)
	}
}

func rectangle(b box) *path {
	p := new(path)
	p.addLines([]point{b.Min, {X: b.Max.X, Y: b.Min.Y}, b.Max, {X: b.Min.X, Y: b.Max.Y}}, true)
	return p
}

// segments yields each verb with its points.
func (p *path) segments() iter.Seq2[byte, []point] {
	return func(yield func(byte, []point) bool) {
		rest := p.points
		for _, verb := range p.verbs {
			if !yield(verb, rest[:arity[verb]]) {
				return
			}
			rest = rest[arity[verb]:]
		}
	}
}

// everywhere is the reach of a path that is not yet placed on the page.
var everywhere = vg.Rectangle{Min: vg.Point{X: -MaxSize, Y: -MaxSize}, Max: vg.Point{X: MaxSize, Y: MaxSize}}

// trace maps an outline through m onto the grid.
func trace(outline vg.Path, m matrix, reach vg.Rectangle) *path {
	t := tracer{path: new(path), matrix: m, reach: reach}
	for _, c := range outline {
		switch c.Type {
		case vg.MoveComp:
			t.finish(false)
			t.add(lineTo, c.Pos)
		case vg.LineComp:
			t.add(lineTo, c.Pos)
		case vg.CurveComp:
			if len(c.Control) == 1 {
				t.add(quadTo, c.Control[0], c.Pos)
			} else if len(c.Control) == 2 {
				t.add(cubicTo, c.Control[0], c.Control[1], c.Pos)
			}
		case vg.ArcComp:
			t.arc(c)
		case vg.CloseComp:
			t.finish(true)
		}
	}
	t.finish(false)
	return t.path
}

// A tracer holds back the contour in progress until it can be cut to reach.
type tracer struct {
	path   *path
	matrix matrix
	reach  vg.Rectangle
	verbs  []byte
	points []vg.Point
	curved bool
}

// add continues the contour, or starts one. A point that is not finite is a gap.
func (t *tracer) add(verb byte, points ...vg.Point) {
	for i := range points {
		if points[i] = t.matrix.apply(points[i]); !finite(points[i]) {
			t.finish(false)
			return
		}
	}
	if len(t.verbs) == 0 {
		verb, points = moveTo, points[len(points)-1:]
	}
	t.verbs, t.points = append(t.verbs, verb), append(t.points, points...)
	t.curved = t.curved || len(points) > 1
}

// arc draws a line to the arc's start, then a cubic for each quarter turn.
func (t *tracer) arc(c vg.PathComp) {
	on := func(angle, ahead float64) vg.Point {
		return c.Pos.Add(rotation(angle).apply(vg.Point{X: c.Radius, Y: c.Radius * vg.Length(ahead)}))
	}
	sweep := min(max(c.Angle, -2*math.Pi), 2*math.Pi)
	if start := on(c.Start, 0); len(t.points) == 0 || snapPoint(t.matrix.apply(start)) != snapPoint(t.points[len(t.points)-1]) {
		t.add(lineTo, start)
	}
	pieces := math.Ceil(math.Abs(sweep)/(math.Pi/2) - 1e-6)
	for i := 0.0; i < pieces; i++ {
		step := sweep / pieces
		from, handle := c.Start+i*step, 4*math.Tan(step/4)/3
		t.add(cubicTo, on(from, handle), on(from+step, -handle), on(from+step, 0))
	}
}

func (t *tracer) finish(closed bool) {
	switch {
	case t.curved:
		t.path.verbs = append(t.path.verbs, t.verbs...)
		t.path.points = append(t.path.points, snapAll(t.points)...)
		if closed {
			t.path.add(closeUp)
		}
	case len(t.points) > 1:
		t.path.addLines(snapAll(confine(t.points, t.reach, closed)), closed)
	}
	t.verbs, t.points, t.curved = t.verbs[:0], t.points[:0], false
}

func snapAll(points []vg.Point) []point {
	snapped := make([]point, len(points))
	for i, p := range points {
		snapped[i] = snapPoint(p)
	}
	return snapped
}

// confine reroutes the parts of a contour that leave r along r's sides
// (Sutherland and Hodgman). Inside r, its stroke and its fill are unchanged.
func confine(points []vg.Point, r vg.Rectangle, closed bool) []vg.Point {
	if !slices.ContainsFunc(points, func(p vg.Point) bool { return !within(p, r) }) {
		return points
	}
	points = slices.Clone(points)
	if closed {
		points = append(points, points[0])
	}
	for _, limit := range []vg.Length{r.Max.X, r.Max.Y, -r.Min.X, -r.Min.Y} {
		// Cut at the right side, then turn the next side to the right.
		kept := make([]vg.Point, 0, len(points)+2)
		keep := func(x, y vg.Length) { kept = append(kept, vg.Point{X: y, Y: -x}) }
		for i, p := range points {
			if i > 0 && (p.X > limit) != (points[i-1].X > limit) {
				near, far := p, points[i-1]
				if max(far.X, -far.X) < max(near.X, -near.X) {
					near, far = far, near // measuring from the nearer end keeps precision
				}
				share := (limit/2 - near.X/2) / (far.X/2 - near.X/2)
				keep(limit, vg.Length(near.Y*(1-share))+vg.Length(far.Y*share))
			}
			if p.X <= limit || i == 0 || i == len(points)-1 {
				keep(min(p.X, limit), p.Y)
			}
		}
		points = kept
	}
	return points
}

func within(p vg.Point, r vg.Rectangle) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}
