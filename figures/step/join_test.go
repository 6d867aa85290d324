package step

import (
	"slices"
	"strings"
	"testing"

	"github.com/refig/refig/figures/table"
)

func TestJoin(t *testing.T) {
	in, arm, week := trial().Take([]int{0, 1, 4}), []string{"arm"}, []string{"week"}
	check(t, in, "arm=low,control,_ week=2,1,1 score=4,1,9 mg=5,_,_; join doses: found no match for 2 rows; join doses: did not use 3 rows of the other table",
		Step{Join: "doses", On: arm})
	check(t, in, "arm=low week=2 score=4 mg=5; join doses: dropped 2 rows with no match; join doses: did not use 3 rows of the other table",
		Step{Join: "doses", On: arm, How: "inner"})
	check(t, in, "arm=low,control,_ week=2,1,1 score=4,1,9 best_score=20,10,10; join weeks: did not use 1 row of the other table",
		Step{Join: "weeks", On: week, To: []string{"number"}, Prefix: "best_"})
	check(t, in.Take([]int{0, 1}), "arm=low,low week=2,2 score=4,4 day=Mon,Fri; join visits: added 1 row by matching more than once; join visits: dropped 1 row with no match",
		Step{Join: "visits", On: week, Many: true, How: "inner"})
	check(t, in, "total=6", Step{Join: "baseline"}, Step{Summarize: named("total = sum(base)")})
	if got := Tables([]Step{{Sort: arm}, {Join: "doses"}}); len(got) != 1 || got[0].Name != "doses" || !slices.Equal(got[0].At.Keys(), []string{"join"}) {
		t.Error(got)
	}
}

func TestJoinMistakes(t *testing.T) {
	week := []string{"week"}
	checkError(t, trial(), "rows 1 and 2 of visits match the same row", Step{Join: "visits", On: week})
	checkError(t, trial(), "both tables have score", Step{Join: "weeks", On: week, To: []string{"number"}})
	checkError(t, trial(), `in doses, there is no column "week"`, Step{Join: "doses", On: week})
	checkError(t, trial(), "type integer here, but text in doses", Step{Join: "doses", On: week, To: []string{"arm"}})
	checkError(t, trial(), "as many columns", Step{Join: "doses", To: week})
	checkError(t, trial(), "no table", Step{Join: "absent"})
}

func TestLargeIdsJoinExactly(t *testing.T) {
	in := table.New(table.Integers("id", []int64{1<<53 + 1, 1 << 53}))
	other := table.New(table.Numbers("id", []float64{1 << 53}), table.Texts("who", []string{"b"}))
	out, _, err := Apply(in, []Step{{Join: "other", On: []string{"id"}}}, map[string]*table.Table{"other": other})
	if err != nil || !strings.HasSuffix(show(out), "who=_,b") {
		t.Errorf("got %v, %v", out, err)
	}
}

func TestAHugeJoinIsRefused(t *testing.T) {
	in := table.New(table.Integers("k", make([]int64, 20_000)))
	_, _, err := Apply(in, []Step{{Join: "self", On: []string{"k"}, Many: true}}, map[string]*table.Table{"self": in})
	if err == nil || !strings.Contains(err.Error(), "more than the limit") {
		t.Error(err)
	}
}
