package pipeline

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/sidecar"
)

// BuildOptions say what to build.
type BuildOptions struct {
	Names []string // all the figures by default
	Force bool     // compute and draw even what is fresh

	Cluster Cluster // where costly sweeps are computed; on this machine by default

	// Looking is told of each file or folder, by its absolute path, before the build looks at it.
	// Opened is told where out/ is, once it may be used. Each may be nil.
	Looking, Opened func(path string)
}

// Build computes and draws what is stale, and publishes it. One figure's failure stands in the report and does not stop the others.
// Mistakes in configs are the error, and leave out/ untouched. When ctx ends, out/ is left whole, and the report is of what was finished.
func (p *Project) Build(ctx context.Context, options BuildOptions) (*Report, error) {
	r := p.begin(ctx, building)
	defer r.close()
	r.force, r.disk.Looking, r.opened = options.Force, options.Looking, options.Opened
	r.cluster = options.Cluster
	if report := r.recall(options.Names); report != nil {
		return report, nil
	}
	figures, statuses, err := r.prepare(options.Names)
	if err != nil {
		return nil, r.explain(err)
	}
	report, err := r.build(figures, statuses, len(options.Names) == 0)
	rescued, finishErr := r.out.Finish()
	report.Rescued = slices.SortedFunc(slices.Values(append(r.rescued, rescued...)), func(a, b sidecar.Rescue) int { return strings.Compare(a.From, b.From) })
	if err == nil {
		err = finishErr
	}
	if err == nil && ctx.Err() == nil {
		r.remember(options.Names, report)
	}
	return report, r.explain(err)
}

func (r *run) build(figures []*figure, statuses []*status, all bool) (*Report, error) {
	report, records, orphans := &Report{Figures: []Figure{}}, maps.Clone(r.out.Records), r.orphans()
	if err := r.removeOrphans(records, orphans, r.recased); err != nil {
		return report, err
	}
	outcomes, built, outputs := make([]Figure, len(figures)), make([]*sidecar.Record, len(figures)), sync.OnceValue(r.out.Outputs)
	r.each(len(figures), func(i int) {
		f := figures[i]
		if statuses[i].fresh() {
			outcomes[i] = r.reportStatus(f, statuses[i])
		} else if outcomes[i], built[i] = r.buildFigure(f, statuses[i], outputs()[f.Name]); built[i] == nil && r.ctx.Err() != nil {
			outcomes[i] = Figure{}
			return
		}
		outcomes[i].Computed = f.computed(func(other *figure) bool { return all || slices.Contains(figures, other) })
		r.finished(outcomes[i])
	})
	for i, outcome := range outcomes {
		if outcome.Name != "" {
			report.Figures = append(report.Figures, outcome)
		}
		if built[i] != nil {
			records[outcome.Name] = built[i]
		}
	}
	// If a renamed figure failed, its old sidecars may be all that is left of its data.
	if all && r.ctx.Err() == nil && len(report.Errors()) == 0 {
		if err := r.removeOrphans(records, orphans, func(string) bool { return true }); err != nil {
			return report, err
		}
	}
	files, outdated, err := r.sharedFiles(records)
	if err == nil {
		err = r.publish(outdated, nil)
	}
	for i := range files {
		if files[i].State != Fresh && err == nil {
			files[i].State, files[i].Reasons = Built, nil
		}
	}
	if report.Files = files; all {
		report.Files = append(files, orphans...)
	}
	return report, err
}

// buildFigure brings one figure up to date. present lists the files that it has in out/. It returns no record if it failed.
func (r *run) buildFigure(f *figure, s *status, present []string) (Figure, *sidecar.Record) {
	b := &builder{run: r, fig: f, sheets: published{}, record: &sidecar.Record{
		Format: sidecar.Format, Release: Release, Figure: f.Name, Caption: f.Caption, Tables: map[string]sidecar.Table{}, Sidecars: []sidecar.Sidecar{},
	}}
	report := f.newReport(Built)
	report.Notes, report.Reasons = f.absences(), append(report.Reasons, slices.Concat(s.altered, s.missing)...)
	err := s.errors.Err()
	for _, stage := range []func() error{b.tables, b.sidecars, b.picture, b.claims} {
		if err == nil {
			err = contain(f.At, stage)
		}
	}
	if err == nil {
		err = b.commit(present)
	}
	if err != nil {
		report.State, report.Reasons, report.Errors = Failed, append(report.Reasons, s.stale...), r.locate(err)
		return report, nil
	}
	if f.record.Format == 0 {
		b.reasons = s.stale
	} else if r.force {
		b.reasons = append(b.reasons, "forced")
	}
	report.Reasons, report.Drawn = append(report.Reasons, b.reasons...), b.drawn
	if len(report.Reasons) == 0 { // another figure's table was recomputed, and came out the same
		report.State = Fresh
	}
	if !r.reportClaims(f, &report, b.record.Claims) {
		report.State = Failed
	}
	return report, b.record
}

// A builder takes one figure through its stages.
type builder struct {
	*run
	fig     *figure
	record  *sidecar.Record
	sheets  published
	outputs []sidecar.Output
	reasons []string
	drawn   bool
}

func (b *builder) tables() error {
	nodes := b.fig.nodes
	errs := make([]error, len(nodes))
	b.each(len(nodes), func(i int) { _, errs[i] = nodes[i].entry() })
	if err := errors.Join(append(errs, b.ctx.Err())...); err != nil {
		return err
	}
	for _, n := range nodes {
		entry, _ := n.entry() // it has just succeeded
		b.record.Tables[n.name], b.reasons = entry, append(b.reasons, n.changes(entry.Inputs)...)
	}
	b.reasons = append(b.reasons, b.fig.removedTables()...)
	return nil
}

func (b *builder) sidecars() error {
	f := b.fig
	// Where a table's columns were unknown until now, a layer's slip is best explained by all of them.
	err := b.checkReaders(f, func(s *sheet) *table.Table {
		if old := b.reusable(s, b.record.Tables[s.node.name].Hash); old != nil {
			return s.readerSchema(old)
		}
		if s.whole == nil {
			if rows, err := s.node.rows(); err == nil {
				return rows.Take(nil)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, s := range f.sheets {
		if err := b.sidecar(s); err != nil {
			return err
		}
		b.record.Sidecars = append(b.record.Sidecars, b.sheets[s].Sidecar)
	}
	if len(b.reasons) == 0 { // otherwise these only follow
		b.reasons = f.sidecarChanges(b.record.Sidecars)
	}
	return nil
}

func (b *builder) sidecar(s *sheet) error {
	if b.sheets[s] != nil {
		return nil
	}
	hash := b.record.Tables[s.node.name].Hash
	work, source := sidecar.WorkOf(b.sheetInputs(s, hash)), s.node.rows
	if old := b.reusable(s, hash); old != nil {
		// Another figure may be replacing the file; then the table itself must serve.
		if content, err := b.out.Load(old.File); err == nil {
			source = sync.OnceValues(func() (*table.Table, error) { return tablecsv.Decode(content, old.Columns) })
			if sameButForCode(work.Inputs, old.Inputs) && (old.Key == work.Key || s.node.survey().absent != "") {
				old.Path, old.Table = s.path(), s.node.name
				b.sheets[s], b.outputs = &publishedSheet{*old, source}, append(b.outputs, sidecar.Output{File: old.File, Content: content})
				return nil
			}
		}
	} else if s.whole != nil {
		if err := b.sidecar(s.whole); err != nil {
			return err
		}
		source = b.sheets[s.whole].rows
	}
	rows, err := source()
	if err != nil {
		return err
	}
	return b.pool.With(b.ctx, func() error {
		made, content, err := s.publish(rows, work)
		b.sheets[s], b.outputs = made, append(b.outputs, sidecar.Output{File: made.File, Content: content})
		return err
	})
}

// publish returns the sheet's sidecar for a table's rows, and its content.
func (s *sheet) publish(rows *table.Table, work sidecar.Work) (*publishedSheet, []byte, error) {
	rows, notes, err := s.derive(rows)
	if err != nil {
		return &publishedSheet{}, nil, err
	}
	output := sidecar.NewOutput(s.path(), tablecsv.Encode(rows))
	entry := sidecar.Sidecar{File: output.File, Table: s.node.name, Holds: s.holds, Rows: rows.Len(), Columns: tablecsv.Headings(rows), Notes: notes, Work: work}
	return &publishedSheet{entry, func() (*table.Table, error) { return rows, nil }}, output.Content, nil
}

func (b *builder) picture() error {
	old := b.fig.record.Picture
	work, err := b.pictureWork(b.fig, b.sheets)
	damaged := slices.ContainsFunc(old.Files, func(file sidecar.File) bool { return b.out.Check(file) != nil })
	if b.record.Picture = old; err != nil || work.Key == old.Key && !damaged && !b.force {
		return err
	}
	picture, outputs, err := b.draw(b.fig, b.sheets, work)
	b.record.Picture, b.outputs = picture, append(b.outputs, outputs...)
	b.drawn = !b.fig.Empty() && (damaged || b.force || len(drawingChanges(work.Inputs, old.Inputs)) > 0)
	return err
}

func (b *builder) claims() (err error) {
	f := b.fig
	if b.record.Judging, err = b.judgingWork(f, b.sheets); err != nil {
		return err
	}
	if b.record.Claims = f.record.Claims; b.record.Judging.Key != f.record.Judging.Key || b.force {
		b.record.Claims, err = f.judge(b.sheets)
	}
	for _, change := range f.renderChanges(b.record.Picture.Work, b.record.Judging) {
		if len(b.reasons) == 0 || !strings.Contains(change, ": sidecar ") { // that only follows
			b.reasons = append(b.reasons, change)
		}
	}
	return err
}

// commit publishes the files that differ from those in out/, and removes those that the figure no longer has.
func (b *builder) commit(present []string) error {
	if old := b.fig.record; old.Format != 0 && len(b.reasons) == 0 && !b.force {
		b.record.Release = old.Release
	}
	record := sidecar.NewOutput(sidecar.RecordPath(b.fig.Name), b.record.Encode())
	kept := append(b.record.Files(), record.File)
	write := slices.DeleteFunc(append(b.outputs, record), func(o sidecar.Output) bool { return b.out.Check(o.File) == nil })
	remove := slices.DeleteFunc(slices.Clone(present), func(name string) bool {
		return slices.ContainsFunc(kept, func(file sidecar.File) bool { return file.Path == name })
	})
	return b.publish(write, remove)
}
