package pipeline

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// VerifyOptions say what to verify.
type VerifyOptions struct {
	Names []string // all the figures by default
}

// Verify recomputes each table and compares it with its sidecar, redraws each picture from the sidecars, judges the claims again,
// and holds the records and the files made from them to all that. It believes no cache and no stored hash, and writes nothing.
func (p *Project) Verify(ctx context.Context, options VerifyOptions) (*Report, error) {
	r := p.begin(ctx, verifying)
	defer r.close()
	figures, _, err := r.prepare(options.Names)
	if err != nil {
		return nil, r.explain(err)
	}
	report := &Report{Figures: make([]Figure, len(figures))}
	r.each(len(figures), func(i int) {
		if report.Figures[i] = r.verifyFigure(figures[i]); ctx.Err() == nil {
			r.finished(report.Figures[i])
		}
	})
	if report.Files, err = r.verifyShared(); err != nil || ctx.Err() != nil {
		return nil, r.explain(err)
	}
	if len(options.Names) == 0 {
		report.Files = append(report.Files, r.orphans()...)
	}
	return report, nil
}

func (r *run) verifyShared() ([]File, error) {
	files, _, err := r.sharedFiles(r.out.Records)
	otherRelease := ""
	for _, name := range slices.Sorted(maps.Keys(r.out.Records)) {
		if release := r.out.Records[name].Release; release != Release {
			otherRelease = release
		}
	}
	for i, file := range files {
		switch {
		case file.State == Fresh:
			files[i].State = Identical
		case otherRelease != "":
			files[i].State, files[i].Reasons = Unverified, append(file.Reasons, installAdvice(otherRelease))
		default:
			files[i].State = Differs
		}
	}
	return files, err
}

func installAdvice(release string) string {
	if release == Release {
		return "it was made by a build of refig " + release + " with other code; verify with that build"
	}
	return fmt.Sprintf("it was made by refig %s, whose code differs; install refig %[1]s to verify it", release)
}

// A verifier gathers one figure's verdict.
type verifier struct {
	*run
	fig    *figure
	report Figure
	sheets published      // as they are in out/
	want   sidecar.Record // what the record should say
}

// find worsens the verdict, and says why.
func (v *verifier) find(state State, format string, args ...any) {
	order := []State{Identical, Equivalent, Unverified, Differs}
	if slices.Index(order, state) > slices.Index(order, v.report.State) {
		v.report.State = state
	}
	if reason := fmt.Sprintf(format, args...); reason != "" && !slices.Contains(v.report.Reasons, reason) {
		v.report.Reasons = append(v.report.Reasons, reason)
	}
}

// mismatch reports a result that differs. If other code made it, that proves nothing.
func (v *verifier) mismatch(otherCode bool, format string, args ...any) {
	if !otherCode {
		v.find(Differs, format, args...)
		return
	}
	v.find(Unverified, format, args...)
	v.find(Unverified, "%s", installAdvice(v.fig.record.Release))
}

func (v *verifier) fail(err error) {
	v.find(Unverified, "")
	v.report.Errors.Add(v.locate(err))
}

// otherCode reports whether a stage's record names other code than this refig's.
func otherCode(now, old manifest.Inputs) bool {
	now, _ = now.Split(manifest.IsCode)
	old, _ = old.Split(manifest.IsCode)
	return len(old) > 0 && !maps.Equal(now, old)
}

func (r *run) verifyFigure(f *figure) Figure {
	v := &verifier{run: r, fig: f, report: f.newReport(Identical), sheets: published{}}
	if f.record.Format == 0 {
		v.find(Differs, "%s", r.whyNoRecord(f.Name))
		return v.report
	}
	v.want = sidecar.Record{Figure: f.Name, Caption: f.Caption, Tables: map[string]sidecar.Table{}}
	r.each(len(f.nodes), func(i int) { _, _ = f.nodes[i].entry() }) // in parallel; verifyTable reads the outcomes
	for _, n := range f.nodes {
		v.verifyTable(n)
	}
	for _, s := range f.sheets {
		v.verifySidecar(s)
	}
	if len(v.sheets) == len(f.sheets) {
		v.verifyPicture()
		v.verifyClaims()
	}
	v.verifyRecord()
	v.report.Computed = f.computed(func(*figure) bool { return true })
	return v.report
}
