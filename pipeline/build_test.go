package pipeline_test

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models"
	"github.com/refig/refig/pipeline"
)

func init() { code.Register(embed.FS{}) }

// A folder is a project under test.
type folder struct {
	testing.TB
	dir string
}

func (f folder) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f folder) put(name, content string) {
	name = filepath.Join(f.dir, name)
	f.must(os.MkdirAll(filepath.Dir(name), 0o777))
	if old, err := os.ReadFile(name); err != nil || string(old) != content {
		f.must(os.WriteFile(name, []byte(content), 0o666))
	}
}

func (f folder) open() *pipeline.Project {
	project, err := pipeline.Open(pipeline.Options{Dir: f.dir, Models: models.All()})
	f.must(err)
	return project
}

func (f folder) build(names ...string) *pipeline.Report {
	f.Helper()
	report, err := f.open().Build(f.Context(), pipeline.BuildOptions{Names: names})
	f.must(err)
	f.must(report.Errors().Err())
	return report
}

func (f folder) files(dir string) map[string]string {
	files := map[string]string{}
	root := os.DirFS(filepath.Join(f.dir, dir))
	_ = fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(name, "rescued/") {
			content, err := fs.ReadFile(root, name)
			f.must(err)
			files[name] = string(content)
		}
		return nil
	})
	return files
}

// A paper is a project's sources as a function of some knobs, each 0, 1 or 2.
type paper [13]int

func (p paper) write(f folder) {
	pick := func(knob int, choices ...string) string { return choices[p[knob]] }
	f.put("refig.toml", pick(0, `formats = "svg"`, `formats = ["svg", "pdf"]`, "formats = 'svg'\nvenue = 'nature'")+"\nvars.g = "+pick(1, "30", "31", "30.0"))
	f.put("data.csv", "n,score,group\n1,2.5,a\n2,3.5,b\n3,"+pick(2, "4", "5", "")+",a\n4,1,b\n")
	source := pick(3, "theory", "model", "theory")
	f.put("configs/a.toml", fmt.Sprintf(`
		caption = %q
		data.%s = { model = "spike.landmarks", params = { gamma = "=g", d0 = 900 }, sweep.n = %s, steps = [%s] }
		layer = { mark = "line", x = "n", y = "test_best", label = %q }
		%s`, pick(4, "", "One", "Two"), source, pick(5, "[1, 2, 3]", "{ from = 1, to = 3 }", "[3, 1, 2, 4]"),
		pick(6, "", `{ derive.third = "rho / 3" }`, `{ filter = "n > 1" }`), pick(7, "A", "B", "A"),
		pick(8, "", `claim.top.value = "max(rho)"`, `claim.top = { value = "rho", where = "n == 2", format = "%.2f" }`)))
	for i, name := range []string{"configs/b.toml", "configs/c.toml"} {
		if p[9] != i {
			f.must(os.RemoveAll(filepath.Join(f.dir, name)))
			continue
		}
		f.put(name, fmt.Sprintf(`
			data.mine = { file = "data.csv", steps = [{ join = "a.%s", on = "n" }], publish = %s }
			layer = [%s]
			%s`, source, pick(10, "false", "false", "true"),
			pick(11, `{ mark = "points", x = "rho", y = "score", color = "group" }`, `{ mark = "points", x = "rho", y = "score" }`, `{ mark = "histogram", x = "score" }`),
			pick(12, "", `claim.mean.value = "mean(score)"`, `claim.one = { value = "score", where = "n == 1" }`)))
	}
}

// After any edits, damage and partial builds, check tells the truth and a build gives what a cold one would.
func TestIncrementalEqualsCold(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random, f := rand.New(rand.NewPCG(seed, 0)), folder{t, t.TempDir()}
			var p paper
			for round := range 30 {
				for range 1 + random.IntN(2) {
					p[random.IntN(len(p))] = random.IntN(3)
				}
				p.write(f)
				f.mishap(random)
				cold := folder{t, t.TempDir()}
				p.write(cold)
				cold.build()
				want := cold.files("out")
				checked, err := f.open().Check(t.Context())
				f.must(err)
				if right := maps.Equal(f.files("out"), want); checked.OK() != right {
					t.Fatalf("round %d, %v: out/ is right: %v, but check says %+v", round, p, right, checked)
				}
				f.build()
				got := f.files("out")
				for _, name := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
					if got[name] != want[name] {
						t.Fatalf("round %d, %v: out/%s is\n%s\nbut a cold build gives\n%s", round, p, name, got[name], want[name])
					}
				}
			}
		})
	}
}

func (f folder) mishap(random *rand.Rand) {
	victim := func(dir string) string {
		if names := slices.Sorted(maps.Keys(f.files(dir))); len(names) > 0 {
			return filepath.Join(dir, names[random.IntN(len(names))])
		}
		return "nothing"
	}
	switch random.IntN(8) {
	case 0:
		f.must(os.RemoveAll(filepath.Join(f.dir, ".refig")))
	case 1:
		f.put(victim(".refig"), "damaged")
	case 2:
		f.put(victim("out"), "damaged")
	case 3:
		f.must(os.RemoveAll(filepath.Join(f.dir, victim("out"))))
	case 4:
		f.build("a")
	}
}

// The memory of a run in which all was fresh must see an edit that keeps size and time, and a new file.
func TestRecalledReportSeesEdits(t *testing.T) {
	f := folder{t, t.TempDir()}
	f.put("configs/a.toml", `data.t = { file = "runs/*.csv", publish = true }`)
	f.put("runs/1.csv", "x\n1\n")
	name := filepath.Join(f.dir, "runs/1.csv")
	for what, edit := range map[string]func(){
		"an edit": func() {
			info, err := os.Stat(name)
			f.must(err)
			f.put("runs/1.csv", "x\n2\n")
			f.must(os.Chtimes(name, info.ModTime(), info.ModTime()))
		},
		"a new match":    func() { f.put("runs/2.csv", "x\n3\n") },
		"a new config":   func() { f.put("configs/b.toml", "") },
		"new settings":   func() { f.put("refig.toml", `out = "results"`) },
		"an edited page": func() { f.put("out/index.html", ""); f.put("results/index.html", "") },
	} {
		f.build()
		time.Sleep(70 * time.Millisecond) // until then, files are too recent to be remembered
		for range 2 {
			if report := f.build(); report.Has(func(s pipeline.State) bool { return s != pipeline.Fresh }) {
				t.Fatalf("before %s: %+v", what, report)
			}
		}
		edit()
		if report, err := f.open().Check(t.Context()); err != nil || report.OK() {
			t.Errorf("check missed %s (%v)", what, err)
		}
	}
}

func TestFailuresStayWithTheirFigures(t *testing.T) {
	type params struct{ N int }
	type row struct{ Y float64 }
	f := folder{t, t.TempDir()}
	faulty := model.Row("faulty", "", func(p params) (row, error) { return row{[]float64{1, 2}[p.N]}, nil })
	meddling := model.Row("meddling", "", func(params) (row, error) { return row{}, os.WriteFile(filepath.Join(f.dir, "sim.sh"), nil, 0o666) })
	f.put("sim.sh", "echo x; echo 1")
	f.put("configs/good.toml", `data.t = { model = "faulty", params.n = 1 }`)
	f.put("configs/panics.toml", `data.t = { model = "faulty", sweep.n = [0, 1, 3, 2] }`)
	f.put("configs/raced.toml", `
		data.first = { model = "meddling", params.n = 1 }
		data.t = { command = ["sh", "sim.sh"], inputs = "sim.sh", sweep = "first" }`)
	project, err := pipeline.Open(pipeline.Options{Dir: f.dir, Models: []*model.Model{faulty, meddling}, Trust: true})
	f.must(err)
	report, err := project.Build(t.Context(), pipeline.BuildOptions{})
	f.must(err)
	for i, want := range []string{"", "t, at n = 3: faulty panicked: runtime error: index out of range", "sim.sh changed while refig was running"} {
		figure := report.Figures[i]
		_, published := f.files("out")["data/"+figure.Name+".json"]
		if !strings.Contains(figure.Errors.Error(), want) || published != (want == "") || (figure.State == pipeline.Built) != published {
			t.Errorf("%s: %s, published: %v, errors: %v", figure.Name, figure.State, published, figure.Errors)
		}
	}
}
