package scale

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Lengths of time in microseconds. A month's is the mean.
const (
	second = int64(1e6)
	minute = 60 * second
	hour   = 60 * minute
	day    = 24 * hour
	month  = 2629746 * second
	year   = 12 * month
)

// periods lists the times between ticks, as multiples of a unit.
var periods = []struct {
	unit   int64
	counts []int64
	cost   float64
}{
	{1, []int64{1, 2, 5, 10, 20, 50, 100, 200, 500}, 0},
	{1000, []int64{1, 2, 5, 10, 20, 50, 100, 200, 500}, 0},
	{second, []int64{1, 2, 5, 10, 15, 30}, 0},
	{minute, []int64{1, 2, 5, 10, 15, 30}, 0},
	{hour, []int64{1, 2, 3, 6, 12}, 0},
	{day, []int64{1, 7}, -0.1},
	{day, []int64{2, 3, 14}, 0.15},
	{month, []int64{1, 3, 6}, -0.15},
	{month, []int64{2, 4}, 0.1},
	{year, []int64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000}, -0.3},
}

// calendarPlans returns the plans whose ticks fall on the boundaries of the calendar and the clock.
func (s *Scale) calendarPlans() (plans []plan) {
	for _, p := range periods {
		if s.dated && p.unit < day {
			p.cost++
		}
		for _, count := range p.counts {
			if n := (s.hi - s.lo) / float64(count*p.unit); 0.9 <= n && n <= maxTicks {
				plans = append(plans, plan{values: boundaries(int64(s.lo), int64(s.hi), p.unit, count), cost: p.cost})
			}
		}
	}
	return plans
}

// CalendarEdges returns the edges of about n periods of the calendar or the clock, such as weeks, that hold the
// times from lo to hi. If wholeDays is set, no period is shorter than a day.
func CalendarEdges(lo, hi, n float64, wholeDays bool) []float64 {
	var unit, count int64
	ideal, best := max((hi-lo)/n, 1), math.Inf(1)
	for _, p := range periods {
		for _, c := range p.counts {
			size := float64(c * p.unit)
			if miss := max(size/ideal, ideal/size); miss < best && (p.unit >= day || !wholeDays) {
				unit, count, best = p.unit, c, miss
			}
		}
	}
	return boundaries(int64(lo), int64(hi), unit, count)
}

// boundaries returns the starts of periods of count units, from the last that is not after lo to the first after hi.
func boundaries(lo, hi, unit, count int64) (values []float64) {
	const monday = 4 * day // weeks start on Mondays, as 5 January 1970 was
	at := func(k int64) int64 { return monday + k*count*unit }
	k := (lo - monday) / (count * unit)
	if unit >= month {
		months := count * unit / month
		at = func(k int64) int64 { return time.Date(0, time.Month(1+k*months), 1, 0, 0, 0, 0, time.UTC).UnixMicro() }
		k = (lo + 1970*year) / (count * unit)
	}
	for k++; at(k) > lo; {
		k--
	}
	for ; at(k) <= hi; k++ {
		values = append(values, float64(at(k)))
	}
	return append(values, float64(at(k)))
}

// calendarLabels labels ascending times as briefly as tells them apart. A second line gives the year or the date,
// under the first tick and wherever it changes.
func calendarLabels(values []float64) (labels []string) {
	times := make([]time.Time, len(values))
	for i, x := range values {
		times[i] = time.UnixMicro(int64(x)).UTC()
	}
	layout, context := calendarLayout(times)
	for i, t := range times {
		label := t.Format(layout)
		year := strings.Replace(strconv.Itoa(t.Year()), "-", "−", 1)
		newYear := i == 0 || t.Year() != times[i-1].Year()
		switch {
		case layout == "":
			label = year
		case newYear:
			label += "\n" + strings.TrimSpace(t.Format(context)+" "+year)
		case context != "" && t.YearDay() != times[i-1].YearDay():
			label += "\n" + t.Format(context)
		}
		labels = append(labels, label)
	}
	return labels
}

// calendarLayout returns the layouts of a label's two lines, without the year.
func calendarLayout(times []time.Time) (layout, context string) {
	finerThan := func(unit int64) bool {
		return slices.ContainsFunc(times, func(t time.Time) bool { return t.UnixMicro()%unit != 0 })
	}
	const date = "2 Jan"
	for unit, decimals := int64(10), "000000"; decimals != ""; unit, decimals = unit*10, decimals[1:] {
		if finerThan(unit) {
			return "15:04:05." + decimals, date
		}
	}
	switch {
	case finerThan(minute):
		return "15:04:05", date
	case finerThan(day):
		return "15:04", date
	case slices.ContainsFunc(times, func(t time.Time) bool { return t.Day() != 1 }):
		return date, ""
	case slices.ContainsFunc(times, func(t time.Time) bool { return t.Month() != time.January }):
		return "Jan", ""
	}
	return "", ""
}
