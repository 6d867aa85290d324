package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/canvas"
)

// A placed is text on the page.
type placed struct {
	*words
	box   vg.Rectangle
	angle slant
}

// A slant is how far text is turned anticlockwise, in eighths of a circle.
type slant int

const (
	level slant = iota
	diagonal
	upright
)

// size returns the size of the box that holds words at a slant.
func (w *words) size(angle slant) vg.Point {
	switch angle {
	case diagonal:
		side := snap(times(w.width+w.height, math.Sqrt2/2))
		return point(side, side)
	case upright:
		return point(w.height, w.width)
	}
	return point(w.width, w.height)
}

// write puts words in the box whose lower left corner is given.
func (p *pen) write(w *words, corner vg.Point, angle slant, c color.Color) {
	if w.block == nil {
		return
	}
	p.texts = append(p.texts, placed{w, vg.Rectangle{Min: corner, Max: corner.Add(w.size(angle))}, angle})
	origin := point(0, w.descent)
	switch angle {
	case diagonal:
		origin = point(snap(times(w.height-w.descent, math.Sqrt2/2)), snap(times(w.descent, math.Sqrt2/2)))
	case upright:
		origin = point(w.height-w.descent, 0)
	}
	p.do(func(picture *canvas.Picture) {
		picture.SetColor(c)
		picture.Text(w.block, corner.Add(origin), float64(angle)*math.Pi/4)
	})
}

// lead returns how much of a label under the frame lies to the left of its tick.
func (w *words) lead(angle slant) vg.Length {
	switch angle {
	case diagonal:
		return w.size(angle).X - snap(times(w.height, math.Sqrt2/4))
	case upright:
		return w.height - w.middle
	}
	return w.width / 2
}
