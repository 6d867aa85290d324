package formula

import "testing"

func TestDates(t *testing.T) {
	checkValues(t, sample(), map[string]string{
		`date >= "2024-03-01"`: "bool false true _", `date == "2024-03-03 13:00:00+01:00"`: "bool false true _",
		`date in ["2024-02-29"]`: "bool true false _", `date - "2024-02-28"`: "number 1 4.5 _",
		"date + 0.5": "time 2024-02-29T12:00:00Z 2024-03-04 _", "date - count": "time 2024-02-28 2024-03-01T12:00:00Z _",
		"date(date)": "time 2024-02-29 2024-03-03 _", `date(date("1969-12-31 23:00"))`: "time 1969-12-31 1969-12-31 1969-12-31",
		"date(year(date), month(date))": "time 2024-02-01 2024-03-01 _", "day(date) + hour(date)": "integer 29 15 _",
		"weekday(date)": "integer 4 7 _", "mean(date)": "time 2024-03-01T18:00:00Z 2024-03-01T18:00:00Z 2024-03-01T18:00:00Z",
	})
	checkErrors(t, sample().Take(nil), map[string]string{
		`date > "03/04/2024"`: "is not a date", "date > 2024-03-01": "date is a date", "date(2023, 2, 29)": "no date with year 2023",
		"date + date": "needs a number", "date(n)": "a year, a month and a day", "date < s": "date(s)",
	})
	checkErrors(t, sample(), map[string]string{"date + 1e300": "outside the years", "date(s)": `"ab" is not a date`})
}
