package chart

import "gonum.org/v1/plot/vg"

var stepMark = mark{
	name: "step", needs: lineMark.needs, takes: lineMark.takes + " step", styles: lineMark.styles,
	depth: strokes, joins: true, key: lineKey,
	draw: func(p *pen, s *series) { drawLine(p, s, s.stairs) },
}

// stairs returns the line that holds each value until the next, or from the last, or halfway to both.
func (s *series) stairs(run []vg.Point) []vg.Point {
	stairs := append(make([]vg.Point, 0, 3*len(run)), run[0])
	for i := 1; i < len(run); i++ {
		from, to := s.at(run[i-1].X, run[i-1].Y), s.at(run[i].X, run[i].Y) // as u and v
		rise := to.X
		switch s.Step {
		case "before":
			rise = from.X
		case "middle":
			rise = (from.X + to.X) / 2
		}
		stairs = append(stairs, s.at(rise, from.Y), s.at(rise, to.Y), run[i])
	}
	return stairs
}
