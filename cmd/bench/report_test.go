package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestTabulateJudgesMedians(t *testing.T) {
	const ms = time.Millisecond
	got := tabulate([]result{{
		job{title: "Job", peers: []side{{name: "slow", goal: 10}, {name: "quick", goal: 2.5}}},
		[]samples{{{900 * ms, 1e6}, {100 * ms, 3e6}, {90 * ms, 2e6}}, {{2000 * ms, 5e7}}, {{200 * ms, 0}, {280 * ms, 0}}},
	}})
	const want = "| Job | 100 ms, 2 MB | slow | 2.0 s, 50 MB | 20× | 10×, met |\n|  |  | quick | 240 ms | 2.4× | 2.5×, **missed** |\n"
	if !strings.HasSuffix(got, want) {
		t.Errorf("got\n%s\nwant it to end\n%s", got, want)
	}
}

func TestRewriteReplacesOnlyTheReport(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(page, []byte("above\n"+reportStart+"old\n"+reportEnd+"below\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := rewrite(page, "new\n"); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(page); string(got) != "above\n"+reportStart+"\nnew\n\n"+reportEnd+"below\n" {
		t.Errorf("the page is now %q", got)
	}
}
