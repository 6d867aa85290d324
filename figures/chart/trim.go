package chart

import (
	"gonum.org/v1/plot/vg"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/typeset"
)

// A trim is all that stands around a frame.
type trim struct {
	rulers  [dimensions]ruler
	heading *words
	initial *words // its letter
	endings []ending
	margin  margins
	edge    vg.Length // where its column of the grid starts
	least   vg.Length // the least height of frame that its labels need
}

type margins struct{ left, right, top, bottom vg.Length }

func (m margins) max(n margins) margins {
	return margins{max(m.left, n.left), max(m.right, n.right), max(m.top, n.top), max(m.bottom, n.bottom)}
}

// measureTrim sets the text around a frame of the present size, and finds the margins that it needs.
func (j *job) measureTrim(p *panel) error {
	var errs diag.List
	size := p.frame.Size()
	for d := range dimensions {
		r, length := &p.rulers[d], size.Y
		if d == bottom {
			length = size.X
		}
		err := j.measure(p, r, length)
		if errs.Add(err); err != nil && d != bottom {
			p.least = max(p.least, times(size.Y, 1.2))
		}
		errs.Add(j.measureTitle(p, r))
	}
	x, y, second, bar := &p.rulers[bottom], &p.rulers[left], &p.rulers[right], &p.rulers[shade]
	// The labels under the frame start below those that hang past its lower corners.
	if drop := max(y.over[0], second.over[0], bar.over[0]) - x.offset; drop > 0 && x.numbered {
		x.offset, x.reach = x.offset+drop, x.reach+drop
	}
	overhang := times(j.venue.marker, 0.75) // of a marker on the frame
	p.margin = margins{
		left:   max(y.depth(), x.over[0], overhang),
		right:  max(p.barStart()+j.measureEndings(p), x.over[1], overhang),
		top:    max(y.over[1], second.over[1], bar.over[1], overhang),
		bottom: max(x.depth(), y.over[0], second.over[0], bar.over[0], overhang),
	}
	if bar.axis != nil {
		p.margin.right = max(p.margin.right, p.barStart()+barGap+barWidth+bar.depth())
	}
	errs.Add(j.measureHeading(p))
	return errs.Err()
}

// barStart returns how far to the right of the frame the room for its colour bar begins.
func (p *panel) barStart() vg.Length { return p.rulers[right].depth() }

// span returns the box from a panel's frame to that of the last panel under the same title.
func (r *ruler) span(p *panel) vg.Rectangle {
	return between(point(p.frame.Min.X, p.frame.Max.Y), point(r.until.frame.Max.X, r.until.frame.Min.Y))
}

func (j *job) measureTitle(p *panel, r *ruler) error {
	r.title = &words{}
	if r.axis == nil || !r.titled || r.until == nil || p.hides(r.dimension) {
		return nil
	}
	size, limit := j.venue.label, r.span(p).Size().Y
	if p.inset != nil {
		size = p.small
	}
	if r.dimension == bottom {
		limit = r.span(p).Size().X
	}
	at := r.At.Key("label")
	r.title = j.squeeze(at, r.label, j.style(size), limit)
	if r.title.width <= limit {
		return nil
	}
	if r.dimension != bottom {
		p.least = max(p.least, p.frame.Size().Y+r.title.width-limit)
	}
	return at.Errorf("the label %q is %.0f pt long, but its axis only %.0f pt", r.title.block.Text, r.title.width, limit).
		Hintf("shorten it, break it with a new line, or enlarge the figure")
}

// squeeze sets text within a width if it can: by breaking its lines, or else a little smaller.
func (j *job) squeeze(at diag.Place, source string, style typeset.Style, width vg.Length) *words {
	w := j.wrap(at, source, style, width)
	for w.width > width && style.Size-0.5 >= max(j.venue.small-1, j.venue.smallest) {
		style.Size -= 0.5
		w = j.wrap(at, source, style, width)
	}
	return w
}

// measureHeading sets a panel's letter and title, and makes room for them.
func (j *job) measureHeading(p *panel) error {
	style := j.style(j.venue.letter)
	style.Bold = true
	p.initial = &words{}
	if p.letter != "" {
		p.initial = j.set(p.At, j.venue.letterBefore+p.letter+j.venue.letterAfter, style)
	}
	style = j.style(j.venue.label)
	if p.inset != nil {
		style = j.style(p.small)
	}
	if p.alignsLeft() {
		style.Align = typeset.Left
	}
	width := p.frame.Max.X - p.headingStart()
	p.heading = j.squeeze(p.At.Key("title"), p.title, style, width)
	if height := p.headingHeight(); height > 0 {
		p.margin.top += height + 1
	}
	if p.heading.width > max(width, 0) {
		return p.At.Key("title").Errorf("the title %q is %.0f pt long, but its panel only %.0f pt",
			p.heading.block.Text, p.heading.width, width).
			Hintf("shorten it, put fewer panels in a row, or widen the figure")
	}
	return nil
}

// alignsLeft reports whether the title follows a letter. Others are centred.
func (p *panel) alignsLeft() bool { return p.letter != "" && len(p.Facet) == 0 }

func (p *panel) headingStart() vg.Length {
	if p.letter == "" {
		return p.frame.Min.X
	}
	return max(p.frame.Min.X, p.edge+p.initial.width+4)
}

// headingAscent returns the height above the baseline that the letter and the title share.
func (p *panel) headingAscent() vg.Length {
	return max(p.heading.height-p.heading.descent, p.initial.height-p.initial.descent)
}

func (p *panel) headingHeight() vg.Length {
	return p.headingAscent() + max(p.heading.descent, p.initial.descent)
}
