package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"time"
)

// tabulate returns a Markdown table with a row for each peer of each job.
func tabulate(results []result) string {
	var b strings.Builder
	row := func(cells ...string) { fmt.Fprintf(&b, "| %s |\n", strings.Join(cells, " | ")) }
	row("Job", "refig", "Peer", "Its time and memory", "refig's speed", "Goal")
	row("---", "--:", "---", "--:", "--:", "---")
	for _, r := range results {
		title, ours := r.title, r.sides[0].String()
		if len(r.peers) == 0 {
			row(title, ours, "", "", "", "")
		}
		for i, peer := range r.peers {
			ratio := r.sides[i+1].wall().Seconds() / r.sides[0].wall().Seconds()
			row(title, ours, peer.name, r.sides[i+1].String(), brief(ratio)+"×", verdict(ratio, peer.goal))
			title, ours = "", ""
		}
	}
	return b.String()
}

func verdict(ratio, goal float64) string {
	switch {
	case goal == 0:
		return ""
	case ratio < goal:
		return fmt.Sprintf("%.2g×, **missed**", goal)
	}
	return fmt.Sprintf("%.2g×, met", goal)
}

// String gives the median time and memory.
func (s samples) String() string {
	text := brief(s.wall().Seconds()) + " s"
	if s.wall() < time.Second {
		text = brief(s.wall().Seconds()*1000) + " ms"
	}
	if s.memory() > 0 {
		text += fmt.Sprintf(", %.0f MB", float64(s.memory())/1e6)
	}
	return text
}

// brief spells x with no more digits than timings deserve.
func brief(x float64) string {
	switch {
	case x < 1:
		return fmt.Sprintf("%.2f", x)
	case x < 10:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.0f", x)
}

func hardware() string {
	var processor string
	info, _ := os.ReadFile("/proc/cpuinfo") // other systems give only their architecture
	if match := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(info); match != nil {
		processor = string(match[1])
	}
	return fmt.Sprintf("Measured on %d cores of %s, under %s/%s, with %s.",
		runtime.NumCPU(), cmp.Or(processor, "an unnamed processor"), runtime.GOOS, runtime.GOARCH, runtime.Version())
}

// The lines between which a page holds the report.
const reportStart, reportEnd = "<!-- bench -->\n", "<!-- /bench -->\n"

func rewrite(page, report string) error {
	content, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	before, rest, _ := strings.Cut(string(content), reportStart)
	_, after, found := strings.Cut(rest, reportEnd)
	if !found {
		return fmt.Errorf("%s needs the lines %q and %q", page, reportStart, reportEnd)
	}
	return os.WriteFile(page, []byte(before+reportStart+"\n"+report+"\n"+reportEnd+after), 0o666)
}
