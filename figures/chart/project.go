package chart

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// far is how many frames away a value may lie, so that clipping stays precise.
const far = 1e5

// along returns where a position on an axis lies on the page.
func (p *pen) along(a *axis, position float64) vg.Length {
	frame := p.panel.frame
	from, to := frame.Min.Y, frame.Max.Y
	if a.dimension == bottom {
		from, to = frame.Min.X, frame.Max.X
	}
	if position < -far || position > far {
		position = math.Copysign(far, position)
	}
	return from + snap(times(to-from, position))
}

// place returns where the i-th value of a vector lies on the page.
func (p *pen) place(v *vector, i int) vg.Length {
	return p.along(v.axis, v.axis.scale.Position(v.values[i]))
}

// ends returns where the least and the greatest value of an axis lie on the page.
func (p *pen) ends(a *axis) (least, greatest vg.Length) {
	return p.along(a, a.forward(0)), p.along(a, a.forward(1))
}

// base returns where zero lies on an axis, or the end that is nearest to it.
func (p *pen) base(a *axis) vg.Length { return p.along(a, min(max(a.scale.Position(0), 0), 1)) }

// at returns the point at the given places along a series' u and v.
func (s *series) at(u, v vg.Length) vg.Point {
	if s.horizontal {
		return point(v, u)
	}
	return point(u, v)
}

// run returns a point's place along a series' u.
func (s *series) run(at vg.Point) vg.Length { return s.at(at.X, at.Y).X }

// rise returns a point's place along a series' v.
func (s *series) rise(at vg.Point) vg.Length { return s.at(at.X, at.Y).Y }

// slot returns how far a series stands from the centre of its slot, and half the width that it has.
func (p *pen) slot(s *series) (offset, half vg.Length) {
	const filled, widest = 0.78, 44
	a := s.u.axis
	if _, ok := p.pitch[a]; !ok {
		p.pitch[a] = a.pitch()
	}
	width := min(times(p.along(a, p.pitch[a])-p.along(a, 0), filled), widest*vg.Length(s.slots))
	if !s.mark.slotted && !a.slotted() {
		width = min(width, times(p.venue.marker, 1.8*float64(s.slots)))
	}
	half = share(width, 1, 2*s.slots)
	offset = times(half, float64(2*s.slot+1-s.slots))
	if a.dimension != bottom {
		offset = -offset
	}
	return offset, half
}

// project returns the points at a series' u and one of its vectors along v. Where either is missing, so is the point.
func (p *pen) project(s *series, v *vector) []vg.Point {
	var offset vg.Length
	if s.slots > 1 {
		offset, _ = p.slot(s)
	}
	points := make([]vg.Point, len(s.rows))
	for i := range points {
		points[i] = s.at(p.place(s.u, i)+offset, p.place(v, i))
	}
	return points
}
