package pipeline_test

import (
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/refig/refig/pipeline"
)

// The hook stands in for a fault at each point where a file is looked at, from hashing to reading.
func TestAPanicFailsOneFigure(t *testing.T) {
	for failAt := int64(1); ; failAt++ {
		f := folder{t, t.TempDir()}
		for _, name := range []string{"bad", "good"} {
			f.put(name+".csv", name+"\n1\n")
			f.put("configs/"+name+".toml", `data.t = { file = "`+name+`.csv", publish = true }`)
		}
		var looks atomic.Int64
		report, err := f.open().Build(t.Context(), pipeline.BuildOptions{Looking: func(path string) {
			if filepath.Base(path) == "bad.csv" && looks.Add(1) == failAt {
				panic("boom")
			}
		}})
		f.must(err)
		if failAt > 1 && looks.Load() < failAt {
			return
		}
		bad, good := report.Figures[0], report.Figures[1]
		if bad.State != pipeline.Failed || good.State != pipeline.Built || !strings.Contains(bad.Errors.Error(), "configs/bad.toml: refig failed here by a fault of its own: boom") {
			t.Fatalf("at look %d: %+v", failAt, report.Figures)
		}
	}
}
