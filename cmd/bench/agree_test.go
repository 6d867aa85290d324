package main

import (
	"encoding/csv"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	const ours = "name,x,y\na,1,100\nb,0,200\n"
	for theirs, want := range map[string]string{
		"y,name\n100.5,a\n200,b\n": "",
		"x\n1.0\n0.0\n":            "",
		"y\n102\n200\n":            `row 1, column y: "100" against "102"`,
		"y\n100\nnan\n":            "row 2, column y",
		"y\n100\ninf\n":            "row 2, column y",
		"x\n1\n1e-30\n":            "row 2, column x",
		"name\na\nc\n":             "row 2, column name",
		"y\n100\n":                 "no row 2",
		"y\n100\n200\n300\n":       "no row 3",
		"z\n1\n2\n":                `no column "z"`,
		"":                         "no row 0",
	} {
		err := compare(csv.NewReader(strings.NewReader(ours)), csv.NewReader(strings.NewReader(theirs)), 0.01)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", theirs, err, want)
		}
	}
}
