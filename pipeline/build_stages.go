package pipeline

import (
	"errors"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/sidecar"
)

// buildFigure brings one figure up to date. present lists the files that it has in out/. It returns no record if it failed.
func (r *run) buildFigure(f *figure, s *status, present []string) (Figure, *sidecar.Record) {
	b := &builder{run: r, fig: f, sheets: published{}, record: f.newRecord(sidecar.Format, Release)}
	report := f.newReport(Built)
	report.Notes = f.absences()
	report.Reasons = append(report.Reasons, slices.Concat(s.altered, s.missing)...)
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
		report.State = Failed
		report.Reasons = append(report.Reasons, s.stale...)
		report.Errors = r.locate(err)
		return report, nil
	}
	if !f.built() {
		b.reasons = s.stale
	} else if r.force {
		b.reasons = append(b.reasons, "forced")
	}
	report.Reasons = append(report.Reasons, b.reasons...)
	report.Drawn = b.drawn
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
		b.record.Tables[n.name] = entry
		b.reasons = append(b.reasons, n.changes(entry.Inputs)...)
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

// sidecar makes a sheet's file, from one in out/ where that serves.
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
			if work.Inputs.SameButForCode(old.Inputs) && (old.Key == work.Key || s.node.survey().absent != "") {
				old.Path, old.Table = s.path(), s.node.name
				b.sheets[s] = &publishedSheet{*old, source}
				b.outputs = append(b.outputs, sidecar.Output{File: old.File, Content: content})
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
		b.sheets[s] = made
		b.outputs = append(b.outputs, sidecar.Output{File: made.File, Content: content})
		return err
	})
}

func (b *builder) picture() error {
	old := b.fig.record.Picture
	work, err := b.pictureWork(b.fig, b.sheets)
	damaged := slices.ContainsFunc(old.Files, func(file sidecar.File) bool { return b.out.Check(file) != nil })
	b.record.Picture = old
	if err != nil || work.Key == old.Key && !damaged && !b.force {
		return err
	}
	picture, outputs, err := b.draw(b.fig, b.sheets, work)
	b.record.Picture = picture
	b.outputs = append(b.outputs, outputs...)
	b.drawn = !b.fig.Empty() && (damaged || b.force || len(drawingChanges(work.Inputs, old.Inputs)) > 0)
	return err
}

func (b *builder) claims() (err error) {
	f := b.fig
	if b.record.Judging, err = b.judgingWork(f, b.sheets); err != nil {
		return err
	}
	b.record.Claims = f.record.Claims
	if b.record.Judging.Key != f.record.Judging.Key || b.force {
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
	if b.fig.built() && len(b.reasons) == 0 && !b.force {
		b.record.Release = b.fig.record.Release
	}
	record := sidecar.NewOutput(sidecar.RecordPath(b.fig.Name), b.record.Encode())
	kept := append(b.record.Files(), record.File)
	write := slices.DeleteFunc(append(b.outputs, record), func(o sidecar.Output) bool { return b.out.Check(o.File) == nil })
	remove := slices.DeleteFunc(slices.Clone(present), func(name string) bool {
		return slices.ContainsFunc(kept, func(file sidecar.File) bool { return file.Path == name })
	})
	return b.publish(write, remove)
}
