package canvas

import (
	"image/color"

	"gonum.org/v1/plot/vg"
)

// A Marker is a symbol that is drawn at many points.
type Marker struct {
	Shape        vg.Path     // about the origin
	Fill, Stroke color.Color // nil is none
	LineWidth    vg.Length
}

// markers is one shape, repeated.
type markers struct {
	shape shape
	at    []point
	fills []color.NRGBA // nil, or one for each point
}

func (m *markers) bounds() box {
	centres, one := boundsOf(m.at), m.shape.bounds()
	return box{Min: centres.Min.Add(one.Min), Max: centres.Max.Add(one.Max)}
}

func (m *markers) fill(i int) color.NRGBA {
	if m.fills == nil {
		return m.shape.fill
	}
	return m.fills[i]
}

// Markers draws m at each finite point, in order. Fills is nil, or holds a
// colour for each point that replaces m.Fill.
func (p *Picture) Markers(m Marker, at []vg.Point, fills []color.Color) {
	if fills != nil && len(fills) != len(at) {
		p.fail("Markers needs one fill for each point")
		return
	}
	all := &markers{at: make([]point, 0, len(at)), shape: shape{
		path: trace(m.Shape, p.matrix.linear(), everywhere),
		fill: straight(m.Fill),
		pen:  p.solidPen(straight(m.Stroke), m.LineWidth),
	}}
	if fills != nil {
		all.shape.fill, all.fills = color.NRGBA{}, make([]color.NRGBA, 0, len(at))
	}
	reach := p.reach()
	for i, centre := range at {
		if centre = p.matrix.apply(centre); !within(centre, reach) {
			continue
		}
		all.at = append(all.at, snapPoint(centre))
		if fills != nil {
			all.fills = append(all.fills, straight(fills[i]))
		}
	}
	if len(all.at) > 0 && len(all.shape.path.points) > 0 {
		p.add(all)
	}
}
