package formula

import "testing"

func TestLogicAndChoices(t *testing.T) {
	checkValues(t, sample(), map[string]string{
		"ok && true": "bool true false _", "ok and false": "bool false false false",
		"ok || true": "bool true true true", "false or ok": "bool true false _", "not ok": "bool false true _",
		"ok ? n : 0.5": "number 7 0.5 _", `ok ? nil : "b"`: "text _ b _", "ok ? id : nil": "integer 9007199254740993 _ _",
		"is_missing(n)": "bool false true false", "coalesce(x, n, 0)": "number 1.5 -2 -7", `s ?? "none"`: "text ab none 12",
		"(ok && false) || ok": "bool true false _", "x > 0 && n > 0 || x < -1": "bool true true _",
		"min(x, 0)": "number 0 -2 _", "max(count, n, 2)": "integer 7 _ 3",
	})
	checkErrors(t, sample().Take(nil), map[string]string{
		"x && ok": "x is a number", "not x > 1": "not (x > 0)", "n ? 1 : 2": "needs true or false", "ok ? 1 : s": "s is text",
	})
}
