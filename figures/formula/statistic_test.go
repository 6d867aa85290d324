package formula

import (
	"strings"
	"testing"

	"github.com/refig/refig/figures/table"
)

func TestCrossings(t *testing.T) {
	// a falls and rises again, and its rows are out of order; b rises; c touches 0.1; d never gets there.
	curves := table.New(
		table.Texts("g", strings.Split("aaaaabbcccdd", "")),
		table.Numbers("x", []float64{1000, 100, 50, 10, 1, 1, 3, 1, 2, 3, 1, 2}),
		table.Numbers("y", []float64{0.9, 0.05, nan, 0.4, 1, 0.01, 1, 0.3, 0.1, 0.3, 1, 2}))
	checkSummaries(t, curves, map[string]string{
		"crossing(x, y, 0.1)":        "number 87.1428571429 1.18181818182 2 _",
		"log_crossing(x, y, 0.1)":    "number 46.4158883361 1.73205080757 2 _", // 10^(5/3) and √3
		"crossing(x, y, 1)":          "number 1 3 _ 1",
		"crossing(x, y, max(y) / 2)": "number 8.5 1.9898989899 1.75 1",
		"crossing(x, y, x / 5)":      "number 4 1.64406779661 1.25 _",
	})
	checkErrors(t, curves, map[string]string{"log_crossing(x, y - 0.2, 0.1)": "not positive"})
}

func TestSpreadSurvivesALargeOffset(t *testing.T) {
	checkValues(t, table.New(table.Numbers("x", []float64{1e15 + 1, 1e15 + 2, 1e15 + 3})), map[string]string{"sd(x)": "number 1 1 1"})
}
