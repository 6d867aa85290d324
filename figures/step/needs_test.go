package step

import (
	"fmt"
	"testing"
)

func TestNeeds(t *testing.T) {
	meanRate := Step{Summarize: named("m = mean(rate)"), By: []string{"arm"}}
	for _, c := range []struct {
		want  string
		steps []Step
	}{
		{"[] true", nil},
		{"[] true", []Step{{Filter: parse("x > 1")}}},
		{"[arm rate] false", []Step{meanRate, {Filter: parse("m > 1")}}},
		{"[age arm score] false", []Step{{Filter: parse("age > 1")}, {Derive: named("rate = score / 2")}, meanRate}},
		{"[arm id rate] false", []Step{{Join: "other", On: []string{"id"}}, meanRate}},
		{"[arm loss t] false", []Step{{Smooth: []string{"loss"}, Name: []string{"rate"}, Window: 3, Along: "t"}, meanRate}},
		{"[] true", []Step{{Lengthen: []string{"seed"}}, meanRate}},
		// With no column that must be there, the number of rows would be lost.
		{"[] true", []Step{{Summarize: named("n = count() / total", "twice = 2 * n")}}},
		{"[] true", []Step{{Derive: named("rate = 1", "arm = 2")}, meanRate}},
		{"[] true", []Step{{Join: "baseline"}, meanRate}},
	} {
		if got := fmt.Sprintln(Needs(c.steps)); got != c.want+"\n" {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
