package scale

import (
	"math"
	"slices"
	"strings"

	"github.com/refig/refig/figures/portable"
)

// labels returns the labels of a plan, and whether each is true to its value and differs from the others.
func (s *Scale) labels(p plan) (labels []string, ok bool) {
	ok = true
	switch f := s.format; {
	case f.write != nil:
		for _, x := range p.values {
			label, exact := f.write(x)
			labels, ok = append(labels, label), ok && exact
		}
		return labels, ok && distinct(labels)
	case s.options.Kind == Time:
		return calendarLabels(p.values), true
	case f.percent:
		return percentLabels(p.values, p.ladder == nil), true
	case f.power:
		return powerLabels(p.values), true
	case p.ladder != nil:
		return ladderLabels(p.values, p.ladder.narrow), true
	}
	return evenLabels(p.values), true
}

// labelsForGiven returns the labels of ticks that the user chose, in the same order.
func (s *Scale) labelsForGiven(values []float64) []string {
	o := &s.options
	labels := make([]string, len(values))
	if o.Kind == Category {
		for i, x := range values {
			if x == math.Trunc(x) && 0 <= x && x < float64(len(o.Categories)) {
				labels[i] = o.Categories[int(x)]
			}
		}
		return labels
	}
	sorted := slices.Sorted(slices.Values(values))
	p := plan{values: sorted}
	if o.Kind != Time && s.format.write == nil {
		p.values = tidy(sorted)
		if o.Kind != Linear {
			p.ladder = &ladder{}
		}
	}
	inOrder, _ := s.labels(p)
	for i, x := range values {
		labels[i] = inOrder[slices.Index(sorted, x)]
	}
	return labels
}

// tidy shortens those ascending values that came from a formula, such as 1/3, as far as keeps them distinct.
func tidy(values []float64) []float64 {
	for digits := 3; ; digits++ {
		short := slices.Clone(values)
		for i, x := range values {
			if n := spell(x); len(n.digits) > 15 {
				short[i] = portable.Round(x, max(digits, n.first+1))
			}
		}
		if short = slices.Compact(short); len(short) == len(values) && slices.IsSorted(short) {
			return short
		}
	}
}

// powers returns the powers of ten of the greatest and of the least digit among the values.
func powers(values []float64) (first, last int) {
	var found interval
	for _, x := range values {
		if n := spell(x); x != 0 {
			found.add(float64(n.first))
			found.add(float64(n.last()))
		}
	}
	return int(found.hi), int(found.lo)
}

// evenLabels gives all the values the same decimals and, if they would have many zeros, a power of ten:
// the same one, unless that would start a label with "0.".
func evenLabels(values []float64) (labels []string) {
	first, last := powers(values)
	manyZeros := first > 5 && last > 2 || first < -3 && last < -4
	if manyZeros && slices.ContainsFunc(values, func(x float64) bool { return x != 0 && spell(x).first < first }) {
		return scientificLabels(values)
	}
	for _, x := range values {
		if manyZeros {
			labels = append(labels, spell(x).scientific(first, last))
		} else {
			labels = append(labels, spell(x).plain(0, last))
		}
	}
	return labels
}

// short reports whether values that are spread over decades read best without powers of ten.
func short(values []float64) bool {
	first, last := powers(values)
	return first <= 4 && last >= -3
}

func allPowers(values []float64) bool {
	return !slices.ContainsFunc(values, func(x float64) bool { return x != 0 && spell(x).digits != "1" })
}

// ladderLabels gives each value its own decimals, or else, and if they must be narrow, its own power of ten.
func ladderLabels(values []float64, narrow bool) (labels []string) {
	plain := short(values) && !narrow
	// Numbers such as 65536, which a user may choose, are no shorter with a power of ten.
	if first, last := powers(values); first <= 8 && last >= -4 {
		plain = plain || slices.ContainsFunc(values, func(x float64) bool { return len(spell(x).digits) > 2 })
	}
	if !plain {
		return powerLabels(values)
	}
	for _, x := range values {
		n := spell(x)
		labels = append(labels, n.plain(0, n.last()))
	}
	return labels
}

// scientificLabels gives each value its own digits and its own power of ten.
func scientificLabels(values []float64) (labels []string) {
	for _, x := range values {
		n := spell(x)
		labels = append(labels, n.scientific(n.first, n.last()))
	}
	return labels
}

// powerLabels is scientificLabels, without the "1×" if every value has it.
func powerLabels(values []float64) []string {
	labels := scientificLabels(values)
	if allPowers(values) {
		for i, label := range labels {
			labels[i] = strings.Replace(label, `1\times`, "", 1)
		}
	}
	return labels
}

// percentLabels writes fractions as percentages, with the same decimals if they are even.
func percentLabels(values []float64, even bool) (labels []string) {
	_, last := powers(values)
	for _, x := range values {
		n := spell(x)
		if !even {
			last = n.last()
		}
		labels = append(labels, n.plain(-2, last)+"%")
	}
	return labels
}
