package chart

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/chart/ink"
	"github.com/refig/refig/figures/chart/isoline"
	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/scale"
	"github.com/refig/refig/figures/table"
)

// Contours are coloured by height, but black or white over a heat map. Each carries its height where there is room.
var contourMark = mark{
	name: "contour", needs: "x y color", takes: "levels label", styles: "color dash width opacity",
	depth: guides, grid: true, draw: drawContours, key: lineKey,
	check: func(l *layer) *diag.Error {
		if len(l.Levels) > MaxLevels {
			return l.At.Key("levels").Errorf("%d levels are more than the limit of %d", len(l.Levels), MaxLevels)
		}
		if l.plan.Color.Scale == string(scale.Category) {
			return l.At.Key("color").Errorf(`contours cannot be drawn with the color scale "category"`)
		}
		return nil
	},
}

func drawContours(p *pen, s *series) {
	l, err := latticeOf(s)
	if p.errs.Add(err); err != nil {
		return
	}
	// Heights are interpolated as the colour bar spaces them.
	heights := s.shade.axis.scale
	grid := isoline.Grid{Xs: l.xs, Ys: l.ys, Heights: make([]float64, len(l.cells))}
	for i := range l.cells {
		grid.Heights[i] = heights.Position(l.at(s.shade.values, i%len(l.xs), i/len(l.xs)))
	}
	for _, t := range contourLevels(s) {
		look := s.look
		if look.color = s.shade.axis.ramp.At(t.Position); s.style().Color != "" {
			look.color = s.look.color
		} else if p.panel.hasHeatmap() {
			look.color = ink.On(look.color)
		} else {
			look.color = ink.Legible(look.color)
		}
		var pieces [][]vg.Point
		for _, line := range grid.Lines(t.Position) {
			points := make([]vg.Point, len(line))
			for i, at := range line {
				points[i] = point(p.along(s.u.axis, at.X), p.along(s.v.axis, at.Y))
			}
			pieces = append(pieces, p.curve(p.guide(look), points)...)
		}
		n := p.newNote(s, s.At.Key("levels"), t.Label, look.color)
		n.color, n.spare = look.color, true
		p.nameLine(n, pieces, "")
	}
}

// contourLevels returns the author's levels, or round ones across the colour bar.
func contourLevels(s *series) []scale.Tick {
	const length, spacing = 260, 10
	heights := s.shade.axis.scale
	var levels []scale.Tick
	for _, z := range s.Levels {
		levels = append(levels, scale.Tick{Value: z, Position: heights.Position(z), Label: nameOf(table.NumberValue(z))})
	}
	if s.Levels == nil {
		levels, _ = heights.Ticks(length, func(scale.Tick) float64 { return spacing }) // crowded levels serve too
	}
	return slices.DeleteFunc(levels, func(t scale.Tick) bool { return t.Minor || math.IsNaN(t.Position) })
}
