package formula

import (
	"math"
	"strings"
	"time"

	"github.com/refig/refig/figures/table"
)

// Dates are held in microseconds, and calculated within the years 1 to 9999.
const (
	microsPerDay = 24 * 60 * 60 * 1e6
	firstDay     = -719162 // since 1970
	endDay       = 2932897
)

// ParseDate reads a date as a formula does: in ISO 8601, and in UTC unless it gives an offset.
func ParseDate(text string) (table.Value, error) {
	iso := strings.Replace(strings.TrimSpace(text), " ", "T", 1)
	for _, layout := range [...]string{time.DateOnly, time.RFC3339, "2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01"} {
		if t, err := time.Parse(layout, iso); err == nil {
			return table.TimeValue(t), nil
		}
	}
	return table.Value{}, errorf("%q is not a date", text).Hintf(`write one as "2024-03-01" or "2024-03-01 14:30"`)
}

// toDate reads text, drops a date's time of day, or builds a date from its year, month and day.
func toDate(c *call) (*table.Column, error) {
	switch x := c.args[0]; {
	case len(c.args) > 1:
		return buildDate(c)
	case x.Type == table.Time:
		return c.ints(table.Time, func(i int) int64 { return x.int(i) - withSignOf(microsPerDay, x.int(i)%microsPerDay) }), nil
	case x.Type == table.Text:
		return c.ints(table.Time, func(i int) int64 {
			date, err := ParseDate(x.text(i))
			if err != nil && c.fails(i) {
				c.fault = err
			}
			return date.Int
		}), nil
	}
	return nil, errorf("%s needs text, or a year, a month and a day", c.node).Hintf(`as in date("2024-03-01") or date(year, 1, 1)`)
}

func buildDate(c *call) (*table.Column, error) {
	if err := c.wantNumbers(c.args...); err != nil {
		return nil, err
	}
	return c.ints(table.Time, func(i int) int64 {
		parts := [3]float64{1, 1, 1}
		for k, arg := range c.args {
			parts[k] = arg.float(i)
		}
		whole := func(k int) int { return int(min(max(parts[k], 1), 9999)) }
		date := time.Date(whole(0), time.Month(whole(1)), whole(2), 0, 0, 0, 0, time.UTC)
		if parts != [3]float64{float64(date.Year()), float64(date.Month()), float64(date.Day())} && c.fails(i) {
			c.fault = errorf("in %s, there is no date with year %g, month %g and day %g", c.node, parts[0], parts[1], parts[2])
		}
		return date.UnixMicro()
	}), nil
}

func datePart(part func(time.Time) int) operation {
	return func(c *call) (*table.Column, error) {
		if err := c.want(table.Time, c.args...); err != nil {
			return nil, err
		}
		return c.ints(table.Integer, func(i int) int64 { return int64(part(time.UnixMicro(c.args[0].int(i)).UTC())) }), nil
	}
}

func (c *call) addDays(date, days operand, sign float64) (*table.Column, error) {
	if err := c.wantNumbers(days); err != nil {
		return nil, err
	}
	return c.ints(table.Time, func(i int) int64 {
		shift := float64(sign * days.float(i))
		if day := date.float(i)/microsPerDay + shift; day < firstDay || day >= endDay {
			if c.fails(i) {
				c.fault = errorf("%s is outside the years 1 to 9999", c.node).Hintf("a number added to a date counts days")
			}
			return table.MissingInt
		}
		return date.int(i) + int64(math.Round(shift*microsPerDay))
	}), nil
}

func daysBetween(c *call) (*table.Column, error) {
	if _, err := c.unify(c.args); err != nil {
		return nil, err
	}
	return calculated(fill(c.size, func(i int) float64 {
		a, b := c.args[0], c.args[1]
		if a.missing(i) || b.missing(i) {
			return math.NaN()
		}
		return float64(a.int(i)-b.int(i)) / microsPerDay
	})), nil
}
