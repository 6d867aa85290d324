package formula

import "testing"

func TestNamesResolve(t *testing.T) {
	checkValues(t, sample(), map[string]string{
		"n":                              "integer 7 _ -7", // the column hides the var
		"X":                              "number 2 2 2",   // the var hides a column in another case
		"COUNT + spike":                  "integer 31 32 33",
		`col("val/loss") + Sepal.Length`: "number 5 7 9",
		"sum(count) - count":             "integer 5 4 3",
	})
}

func TestUnknownNames(t *testing.T) {
	checkErrors(t, sample().Take(nil), map[string]string{
		"cuont + spiek":  "did you mean \"count\"?)\nthere is no column \"spiek\" (did you mean \"spike\"?)",
		"s == placebo":   `put it in quotes: "placebo"`,
		"s in [placebo]": `put it in quotes: "placebo"`,
		"val/loss > 1":   `write col("val/loss")`,
		"ok == True":     "write true",
		"x != NA":        "is_missing",
		`col("spike")`:   `no column "spike"`,
	})
}

func TestAConditionGuardsAgainstFaults(t *testing.T) {
	checkValues(t, sample(), map[string]string{
		`s == "ab" ? nil : number(s)`:        "number _ _ 12",
		`s != "ab" && number(s) > 5`:         "bool false _ true",
		`s == "ab" || number(s) > 5`:         "bool true _ true",
		"count < 3 ? (ok ? id + 1 : 0) : -1": "integer 9007199254740994 0 -1",
	})
	checkErrors(t, sample(), map[string]string{`count < 3 && number(s) > 5`: `"ab" is not a number`})
}
