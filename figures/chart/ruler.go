package chart

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/scale"
	"github.com/refig/refig/figures/typeset"
)

// Distances around a frame, in points.
const (
	tickLength  = 2.5
	minorLength = 1.5
	labelGap    = 2   // from a tick to its label
	titleGap    = 3.5 // from the labels to the axis' title
	barGap      = 7   // from a frame to its colour bar
	barWidth    = 7
)

// A ruler is an axis as one panel shows it.
type ruler struct {
	*axis
	numbered bool   // it has tick labels, which a neighbour that shares the axis may have in its place
	titled   bool   // the same for its title
	until    *panel // the last panel that its title spans; nil if an earlier panel's title spans this one

	ticks  []tick
	angle  slant
	title  *words
	offset vg.Length    // from the frame to the labels
	reach  vg.Length    // from the frame to the labels' far side
	over   [2]vg.Length // how far labels overhang its start and its end
}

type tick struct {
	scale.Tick
	*words
}

// depth returns all the room that the ruler takes beside its frame.
func (r *ruler) depth() vg.Length {
	if r.title == nil || r.title.block == nil {
		return r.reach
	}
	return r.reach + titleGap + r.title.height
}

// measure chooses the ticks for an axis of the given length, and sets their labels.
func (j *job) measure(p *panel, r *ruler, length vg.Length) error {
	r.ticks, r.angle, r.offset, r.reach, r.over = nil, level, 0, 0, [2]vg.Length{}
	if r.axis == nil || p.hides(r.dimension) {
		return nil
	}
	ticks, err := j.chooseTicks(p, r, length)
	if r.offset = labelGap + tickLength; r.options.Kind == scale.Category {
		r.offset = labelGap + 1
	}
	r.reach = r.offset - labelGap
	for _, t := range ticks {
		if !r.numbered {
			t.words = &words{}
		}
		r.ticks = append(r.ticks, t)
		if t.block == nil {
			continue
		}
		at, size := snap(times(length, t.Position)), t.size(r.angle)
		before, after := t.middle, t.height-t.middle
		if r.dimension == bottom {
			before = t.lead(r.angle)
			after, size.X = size.X-before, size.Y
		}
		r.reach = max(r.reach, r.offset+size.X)
		r.over = [2]vg.Length{max(r.over[0], before-at), max(r.over[1], at+after-length)}
	}
	return err
}

func (p *panel) hides(d dimension) bool {
	return isSet(p.axis(d).Hide) || len(p.axes[d].vectors) == 0 && p.axis(d).Range == nil
}

// chooseTicks returns ticks whose labels fit. Names under the frame are wrapped, then slanted, then stood
// upright, and numbers among them thinned out, until they do.
func (j *job) chooseTicks(p *panel, r *ruler, length vg.Length) ([]tick, error) {
	const mostSlanted = 12 // of numbers
	style, limit := j.style(p.small), max(j.page.X/4, 60)
	names := r.options.Kind == scale.Category || len(r.TickLabels) > 0
	if r.dimension == left {
		style.Align = typeset.Right
	}
	try := func(angle slant, limit vg.Length) ([]tick, error) {
		r.angle = angle
		label := func(t scale.Tick) *words {
			if names {
				return j.wrap(r.At, t.Label, style, limit)
			}
			return j.set(r.At.Key("format"), t.Label, style)
		}
		chosen, err := r.scale.Ticks(float64(length), func(t scale.Tick) float64 {
			switch w := label(t); {
			case angle == diagonal:
				return float64(times(w.height, math.Sqrt2))
			case angle == level && r.dimension == bottom:
				return float64(w.width + 1)
			case names:
				return float64(2*max(w.middle, w.height-w.middle) - 2) // the scale adds its own gap
			default:
				return float64(w.height)
			}
		})
		ticks := make([]tick, len(chosen))
		for i, t := range chosen {
			ticks[i] = tick{t, label(t)}
		}
		return ticks, err
	}
	crowded := func(err error) bool { return errors.Is(err, scale.ErrCrowded) }
	var ticks []tick
	var err error
	if r.dimension == bottom {
		ticks, err = try(level, length/vg.Length(max(1, len(r.options.Labels)))-3)
		for _, angle := range []slant{diagonal, upright} {
			if crowded(err) && (!r.counts() || len(ticks) <= mostSlanted) {
				ticks, err = try(angle, 2*limit)
			}
		}
	} else if ticks, err = try(level, limit); crowded(err) && names {
		ticks, err = try(level, 2*limit)
	}
	if crowded(err) && r.counts() {
		return thin(ticks, r, length), nil
	}
	if crowded(err) {
		return ticks, r.At.Errorf("%v", err).Hintf("enlarge the figure, put fewer panels in a row, or give fewer or shorter ticks")
	}
	return ticks, r.At.Wrap(err)
}

// counts reports whether an axis' categories are numbers or dates, of which a reader can do without some.
func (a *axis) counts() bool {
	return a.options.Kind == scale.Category && a.Ticks == nil && a.Order == nil &&
		!slices.ContainsFunc(a.vectors, func(v *vector) bool { return categorical(v.column.Type) })
}

// thin keeps every so many labels.
func thin(ticks []tick, r *ruler, length vg.Length) []tick {
	var widest vg.Length
	for _, t := range ticks {
		if size := t.size(r.angle); r.dimension == bottom {
			widest = max(widest, size.X)
		} else {
			widest = max(widest, size.Y)
		}
	}
	every := int((widest+4)/max(times(length, r.pitch()), 0.01)) + 1
	var kept []tick
	for i := 0; i < len(ticks); i += every {
		kept = append(kept, ticks[i])
	}
	return kept
}
