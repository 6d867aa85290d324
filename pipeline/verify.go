package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/refig/refig/pipeline/batch"
	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// VerifyOptions say what to verify.
type VerifyOptions struct {
	Names []string // all the figures by default

	Cluster batch.Cluster // where costly sweeps are computed; on this machine by default
}

// Verify recomputes each table and compares it with its sidecar, redraws each picture from the sidecars, judges the claims again,
// and holds the records and the files made from them to all that. It believes no cache and no stored hash, and writes nothing.
//
// A record's release and code hashes cannot be checked. They can turn differs into unverified, and never into a pass.
func (p *Project) Verify(ctx context.Context, options VerifyOptions) (*Report, error) {
	r := p.begin(ctx, verifying)
	defer r.close()
	r.cluster = options.Cluster
	if r.cluster != nil {
		remove, err := r.useFreshCache()
		if err != nil {
			return nil, r.explain(err)
		}
		defer remove()
	}
	figures, _, err := r.prepare(options.Names)
	if err != nil {
		return nil, r.explain(err)
	}
	report := &Report{Figures: make([]Figure, len(figures))}
	verifiers := make([]*verifier, len(figures))
	r.each(len(figures), func(i int) {
		v := &verifier{run: r, fig: figures[i], report: figures[i].newReport(Identical), sheets: published{}, recomputed: published{}}
		if err := contain(v.fig.At, func() error { v.verifyFigure(); return nil }); err != nil {
			v.fail(err)
		}
		verifiers[i], report.Figures[i] = v, v.report
		if ctx.Err() == nil {
			r.finished(report.Figures[i])
		}
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.verifyFolder(report, verifiers)
	return report, nil
}

// A verifier gathers one figure's verdict.
type verifier struct {
	*run
	fig    *figure
	report Figure

	want       sidecar.Record // what the record should say
	sheets     published      // as they are in out/
	recomputed published      // the same, or the recomputed rows where those differ
	rehashed   []string       // tables whose rows do not have the hash in the record
	otherBuild bool           // the record names another release, or other code for the picture or the claims
}

func (v *verifier) verifyFigure() {
	f := v.fig
	if !f.built() {
		v.find(Differs, v.whyNoRecord(f.Name))
		return
	}
	v.otherBuild = f.record.Release != Release
	v.want = *f.newRecord(f.record.Format, f.record.Release)
	v.each(len(f.nodes), func(i int) { _, _ = f.nodes[i].entry() }) // in parallel; verifyTable reads the outcomes
	for _, n := range f.nodes {
		v.verifyTable(n)
	}
	for _, s := range f.sheets {
		v.verifySidecar(s)
	}
	if len(v.sheets) == len(f.sheets) {
		drawn, judged := v.verifyPicture(), v.verifyClaims()
		if drawn && judged && v.report.State != Differs {
			v.verifyRecord()
		}
		if drawn && judged && v.report.State == Unverified && len(v.report.NotRecomputed) > 0 {
			v.report.Notes = append(v.report.Notes, "the picture and the claims were checked against the published sidecars, and agree with them")
		}
	}
	if v.report.State == Identical {
		for _, name := range v.rehashed {
			v.find(Equivalent, name+": all that is published agrees, but the whole table does not have the hash in its record")
		}
	}
	v.report.Computed = f.computed(func(*figure) bool { return true })
	v.sheets, v.recomputed = nil, nil // the verifier outlives its need of the rows
}

// find worsens the verdict, and says why.
func (v *verifier) find(state State, reasons ...string) {
	order := []State{Identical, Equivalent, Unverified, Differs}
	if slices.Index(order, state) > slices.Index(order, v.report.State) {
		v.report.State = state
	}
	for _, reason := range reasons {
		if !slices.Contains(v.report.Reasons, reason) {
			v.report.Reasons = append(v.report.Reasons, reason)
		}
	}
}

// mismatch reports a result that differs. If other code made it, that proves nothing.
func (v *verifier) mismatch(otherCode bool, format string, args ...any) {
	if reason := fmt.Sprintf(format, args...); otherCode {
		v.find(Unverified, reason, installAdvice(v.fig.record.Release))
	} else {
		v.find(Differs, reason)
	}
}

// fail reports work that could not be done. After a difference, that is only its consequence.
func (v *verifier) fail(err error) {
	if v.report.State == Differs {
		v.find(Differs, err.Error())
		return
	}
	v.find(Unverified)
	v.report.Errors.Add(v.locate(err))
}

func installAdvice(release string) string {
	if release == Release {
		return "it was made by a build of refig " + release + " with other code; verify with that build"
	}
	return fmt.Sprintf("it was made by refig %s, whose code differs; install refig %[1]s to verify it", release)
}

// otherCode reports whether a stage's record names other code than this refig's.
func otherCode(now, old manifest.Inputs) bool {
	now, old = now.Only(manifest.IsCode), old.Only(manifest.IsCode)
	return len(old) > 0 && !maps.Equal(now, old)
}

// recoded reports whether other code computed a table, or one that it reads. Of an absent table nothing is compared.
func (n *node) recoded() bool {
	return n.survey().absent == "" && slices.ContainsFunc(upstream(n), func(other *node) bool {
		return otherCode(other.survey().inputs(), other.fig.record.Tables[other.name].Inputs)
	})
}

// useFreshCache gives a verification an empty cache where the cluster can see it, and returns the function that removes it.
func (r *run) useFreshCache() (remove func(), err error) {
	if r.options.Cache == "" {
		if err := r.disk.Confine(cache.Folder); err != nil {
			return nil, err
		}
	}
	host, err := cache.Open(cmp.Or(r.options.Cache, r.disk.Path(cache.Folder)))
	if err != nil {
		return nil, fmt.Errorf("cannot use the cache: %w", err)
	}
	defer host.Close()
	host.Tidy()
	scratch, err := host.Scratch()
	if err != nil {
		return nil, fmt.Errorf("cannot write to the cache: %w", err)
	}
	if r.pool.Cache, err = cache.Open(scratch.Dir); err != nil {
		scratch.Remove()
		return nil, err
	}
	return scratch.Remove, nil
}
