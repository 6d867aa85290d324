package chart

import (
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/portable"
)

// stack piles up a layer's series, if it asks for that. Each value then runs from v2 to v.
// Positive values rise from zero, and negative ones fall from it.
func stack(all []*series) error {
	if !all[0].Stack {
		return nil
	}
	type pile struct {
		u        float64
		negative bool
	}
	tops := map[pile]float64{}
	for _, s := range all {
		feet, heads := make([]float64, len(s.rows)), make([]float64, len(s.rows))
		for i, v := range s.v.values {
			at := pile{s.u.values[i], v < 0}
			if feet[i], heads[i] = tops[at], tops[at]+v; portable.Finite(v) && portable.Finite(at.u) {
				tops[at] = heads[i]
			}
			if feet[i] == 0 {
				feet[i] = math.NaN() // it stands on the base, which a log axis has elsewhere than at zero
			}
		}
		s.v, s.v2 = s.v.derive(heads), s.v.derive(feet)
	}
	return nil
}

// feet returns where each of a series' bars, or each point of its area, rises from.
func (p *pen) feet(s *series) []vg.Point {
	feet, base := p.project(s, s.v), p.base(s.v.axis)
	for i, at := range feet {
		foot := base
		if s.v2 != nil && !math.IsNaN(s.v2.values[i]) {
			foot = p.place(s.v2, i)
		}
		feet[i] = s.at(s.run(at), foot)
	}
	return feet
}
