package canvas

import "math"

// A contour is a run of straight lines, in the units of a mask.
type contour struct {
	points []point
	closed bool
}

// distance is exact up to its one rounding, so it is the same on every CPU.
func distance(a, b point) float64 {
	d := b.Sub(a)
	return math.Sqrt(float64(d.X*d.X + d.Y*d.Y))
}

func scaled(p point, by float64) point {
	return point{X: int(math.Round(float64(p.X) * by)), Y: int(math.Round(float64(p.Y) * by))}
}

// contours maps p's points with place, and replaces its curves by lines.
func (p *path) contours(place func(point) point) []contour {
	var all []contour
	points := make([]point, 0, len(p.points))
	start := 0
	for verb, args := range p.segments() {
		switch verb {
		case moveTo:
			all, start = append(all, contour{}), len(points)
			fallthrough
		case lineTo:
			points = append(points, place(args[0]))
		case closeUp:
			all[len(all)-1].closed = true
		default:
			controls := [4]point{points[len(points)-1]}
			for i, arg := range args {
				controls[i+1] = place(arg)
			}
			points = appendCurve(points, controls, len(args))
		}
		all[len(all)-1].points = points[start:len(points):len(points)]
	}
	return all
}

// appendCurve follows a Bézier curve by de Casteljau's method, to within half a sample.
func appendCurve(points []point, controls [4]point, degree int) []point {
	bend := 0.0
	for i := 1; i < degree; i++ {
		bend = max(bend, distance(controls[i-1].Add(controls[i+1]), controls[i].Mul(2)))
	}
	steps := min(int(math.Sqrt(bend/(unitsPerSample/2)))+1, 256)
	for step := 1; step <= steps; step++ {
		c := controls
		for n := degree; n > 0; n-- {
			for i := range n {
				c[i] = c[i].Add(c[i+1].Sub(c[i]).Mul(step).Div(steps))
			}
		}
		points = append(points, c[0])
	}
	return points
}

// maxDashes is far more dashes than fit on a page without filling each
// other's gaps. A line with more is drawn solid.
const maxDashes = 500_000

// dashed cuts contours into dashes. Lengths are in the contours' units.
func dashed(contours []contour, pattern []float64, offset float64) []contour {
	var dashes []contour
	cuts := 0
	for _, c := range contours {
		points := c.points
		if c.closed {
			points = append(points, points[0])
		}
		phase, left := 0, pattern[0]-offset
		for left < 0 {
			phase++
			left += pattern[phase%len(pattern)]
		}
		dash := []point{points[0]}
		for i, to := range points[1:] {
			from := points[i]
			length := distance(from, to)
			for ; left < length; left += pattern[phase%len(pattern)] {
				if cuts++; cuts > 2*maxDashes {
					return contours
				}
				cut := from.Add(scaled(to.Sub(from), left/length))
				if phase%2 == 0 {
					dashes = append(dashes, contour{points: append(dash, cut)})
				}
				dash = []point{cut}
				phase++
			}
			left -= length
			dash = append(dash, to)
		}
		if phase%2 == 0 {
			dashes = append(dashes, contour{points: dash})
		}
	}
	return dashes
}
