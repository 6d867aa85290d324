// Package calendar divides time into round periods, such as weeks or decades. Times are microseconds since 1970, UTC.
//
// Both ticks and a histogram's bins come from it. It stands apart from package scale so that a change to the ticks
// makes no summary stale.
package calendar

import (
	"math"
	"time"
)

// Lengths of time in microseconds. A month's is the mean.
const (
	Second = int64(1e6)
	Minute = 60 * Second
	Hour   = 60 * Minute
	Day    = 24 * Hour
	Month  = 2629746 * Second
	Year   = 12 * Month
)

// MaxTime bounds times, at some 60,000 years from now, so that the arithmetic here fits an int64.
const MaxTime = 2e18

// Periods lists the lengths that people divide time by, as multiples of a unit.
var Periods = []struct {
	Unit   int64
	Counts []int64
}{
	{1, []int64{1, 2, 5, 10, 20, 50, 100, 200, 500}},
	{1000, []int64{1, 2, 5, 10, 20, 50, 100, 200, 500}},
	{Second, []int64{1, 2, 5, 10, 15, 30}},
	{Minute, []int64{1, 2, 5, 10, 15, 30}},
	{Hour, []int64{1, 2, 3, 6, 12}},
	{Day, []int64{1, 7}},
	{Day, []int64{2, 3, 14}},
	{Month, []int64{1, 3, 6}},
	{Month, []int64{2, 4}},
	{Year, []int64{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000, 20000}},
}

// Edges returns the edges of about n periods of the calendar or the clock, such as weeks, that hold the
// times from lo to hi. If wholeDays is set, no period is shorter than a day.
func Edges(lo, hi, n float64, wholeDays bool) []float64 {
	var unit, count int64
	ideal, best := max((hi-lo)/n, 1), math.Inf(1)
	for _, p := range Periods {
		for _, c := range p.Counts {
			size := float64(c * p.Unit)
			if miss := max(size/ideal, ideal/size); miss < best && (p.Unit >= Day || !wholeDays) {
				unit, count, best = p.Unit, c, miss
			}
		}
	}
	return Boundaries(int64(lo), int64(hi), unit, count)
}

// Boundaries returns the starts of periods of count units, from the last that is not after lo to the first after hi.
func Boundaries(lo, hi, unit, count int64) (values []float64) {
	const monday = 4 * Day // weeks start on Mondays, as 5 January 1970 was
	at := func(k int64) int64 { return monday + k*count*unit }
	k := (lo - monday) / (count * unit)
	if unit >= Month {
		months := count * unit / Month
		at = func(k int64) int64 { return time.Date(0, time.Month(1+k*months), 1, 0, 0, 0, 0, time.UTC).UnixMicro() }
		k = (lo + 1970*Year) / (count * unit)
	}
	for k++; at(k) > lo; {
		k--
	}
	for ; at(k) <= hi; k++ {
		values = append(values, float64(at(k)))
	}
	return append(values, float64(at(k)))
}
