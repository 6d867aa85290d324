package step

import "testing"

func TestFilter(t *testing.T) {
	check(t, trial(), "arm=low,_,low week=2,1,2 score=4,9,6; filter: dropped 1 row where the condition is missing", Step{Filter: parse("score > 3")})
	check(t, trial(), "arm=_,low week=1,2 score=9,6; filter: skipped 1 missing value; filter: dropped 1 row where the condition is missing",
		Step{Filter: parse("score == max(score)"), By: []string{"week"}})
	checkError(t, trial(), "not a condition", Step{Filter: parse("week")})
	checkError(t, trial(), "by changes nothing", Step{Filter: parse("week > 1"), By: []string{"arm"}})
}
