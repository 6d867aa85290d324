package chart

import "gonum.org/v1/plot/vg"

// stops is how many places along a line are tried for its text.
const stops = 16

// stopsAlong returns evenly spaced points along the pieces of a line, or else its isolated points.
func stopsAlong(pieces [][]vg.Point) []vg.Point {
	var total, walked vg.Length
	for _, piece := range pieces {
		for i := 1; i < len(piece); i++ {
			total += distance(piece[i-1], piece[i])
		}
	}
	var points []vg.Point
	for _, piece := range pieces {
		if total == 0 {
			points = append(points, piece[:min(len(piece), stops)]...)
			continue
		}
		for i := 1; i < len(piece); i++ {
			length := distance(piece[i-1], piece[i])
			for len(points) < stops && share(total, len(points)+1, stops+1) <= walked+length {
				points = append(points, toward(piece[i-1], piece[i], share(total, len(points)+1, stops+1)-walked))
			}
			walked += length
		}
	}
	return points
}

// nameLine queues a note beside a line, by choice at the given stop along it.
func (p *pen) nameLine(n note, pieces [][]vg.Point, side string, best int) {
	const further = 8
	points := stopsAlong(pieces)
	for k, at := range points {
		near := note{words: n.words}
		near.around(at, noteGap+1, side, "above")
		for _, c := range near.choices {
			if !c.far {
				c.cost += further * max(best-k, k-best)
				n.choices = append(n.choices, c)
			}
		}
		if k <= best {
			n.subject = at
		}
	}
	if len(points) > 0 {
		p.add(n)
	}
}
