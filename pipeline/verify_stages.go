package pipeline

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/refig/refig/figures/canvas"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/disk"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// circumstantial reports whether an input may differ from the record's while every published number is right.
func circumstantial(label string) bool {
	return manifest.IsCode(label) || label == versionLabel || strings.HasPrefix(label, manifest.Table)
}

func (v *verifier) verifyTable(n *node) {
	s, old := n.survey(), v.fig.record.Tables[n.name]
	v.want.Tables[n.name] = old
	if s.err != nil {
		v.fail(s.err)
		return
	}
	_, declared := s.inputs().Split(circumstantial)
	_, recorded := old.Inputs.Split(circumstantial)
	for _, change := range declared.Changes(recorded) {
		v.find(Differs, "%s: the record is of other inputs: %s", n.name, change)
	}
	if s.absent != "" {
		v.find(Unverified, "%s was not recomputed: %s", n.name, s.absent)
		return
	}
	entry, err := n.entry()
	if err != nil {
		v.fail(err)
		return
	}
	if now, then := entry.Inputs[versionLabel], old.Inputs[versionLabel]; now != then {
		v.report.Notes = append(v.report.Notes, n.name+": the tools are "+now+" here, and were "+then)
	}
	if entry.Hash != old.Hash && !slices.ContainsFunc(v.fig.sheets, func(s *sheet) bool { return s.node == n }) && !v.tableCodeDiffers(n) {
		v.find(Equivalent, "%s, which is not published, does not have the hash in its record", n.name)
	}
	v.want.Tables[n.name] = entry
}

func (v *verifier) tableCodeDiffers(n *node) bool {
	return slices.ContainsFunc(upstream(n), func(other *node) bool {
		return otherCode(other.survey().inputs(), other.fig.record.Tables[other.name].Inputs)
	})
}

// verifySidecar compares a sidecar with its recomputed table, and keeps it for drawing.
func (v *verifier) verifySidecar(s *sheet) {
	entry, name := v.fig.recordedSidecar(s.path()), v.out.Path(s.path())
	content, err := v.out.Read(s.path())
	if err != nil {
		v.find(Differs, "%v", err)
		return
	}
	content = disk.Text(content)
	other := v.tableCodeDiffers(s.node) || otherCode(s.inputs(""), entry.Inputs)
	want, wanted, slack := v.recompute(s)
	if want != nil {
		entry = want.Sidecar
	}
	entry.File = sidecar.File{Path: s.path(), SHA256: manifest.HashOf(content)}
	found, err := tablecsv.Decode(content, entry.Columns)
	if err != nil {
		v.mismatch(other, "%s: %v", name, err)
		return
	}
	v.sheets[s] = &publishedSheet{entry, func() (*table.Table, error) { return found, nil }}
	v.want.Sidecars = append(v.want.Sidecars, entry)
	if want == nil || bytes.Equal(content, wanted) {
		return
	}
	rows, _ := want.rows() // they are in memory
	switch beyond, within := tablecsv.Compare(found, rows, slack); {
	case beyond.Count > 0:
		v.mismatch(other, "%s: %v", name, beyond)
	case found.Len() != rows.Len():
		v.mismatch(other, "%s: it has %d rows, and the recomputed table %d", name, found.Len(), rows.Len())
	case !bytes.Equal(content, tablecsv.Encode(found)):
		v.mismatch(other, "%s: its values agree, but it is not written as refig writes it", name)
	default:
		v.find(Equivalent, "%s: %v", name, within)
	}
}

// recompute returns what a sheet should publish and how far each column may be off, or nil if its table could not be computed.
func (v *verifier) recompute(s *sheet) (*publishedSheet, []byte, []tablecsv.Slack) {
	n := s.node
	if n.survey().absent != "" {
		return nil, nil, nil
	}
	rows, err := n.rows()
	if err != nil {
		return nil, nil, nil // verifyTable has reported it
	}
	if s.whole != nil {
		rows = tablecsv.Published(rows)
	}
	want, content, err := s.publish(rows, sidecar.WorkOf(s.inputs("")))
	if err != nil {
		v.fail(err)
		return nil, nil, nil
	}
	var rounded tablecsv.Slack
	for _, other := range upstream(n) {
		rounded.Relative = max(rounded.Relative, other.Tolerance)
		if other.Model != "" {
			rounded.Digits = max(rounded.Digits, other.Digits)
		}
	}
	slack := make([]tablecsv.Slack, len(want.Columns))
	for i, h := range want.Columns {
		if slack[i] = rounded; s.holds == sidecar.Summary || rows.Column(h.Name).Computed {
			slack[i].Digits = tablecsv.Digits
		}
	}
	return want, content, slack
}

func (v *verifier) verifyPicture() {
	f := v.fig
	work, err := v.pictureWork(f, v.sheets)
	var outputs []sidecar.Output
	if err == nil {
		v.want.Picture, outputs, err = v.draw(f, v.sheets, work)
	}
	if v.report.Drawn = err == nil && !f.Empty(); err != nil {
		v.fail(err)
	}
	for i, output := range outputs {
		content, err := v.out.Read(output.Path)
		content = disk.Text(content)
		format := strings.TrimPrefix(path.Ext(output.Path), ".")
		switch {
		case err != nil:
			v.find(Differs, "%v", err)
		case !bytes.Equal(content, output.Content) && (!slices.Contains(canvas.Formats, format) || !canvas.Same(format, content, output.Content)):
			v.mismatch(otherCode(work.Inputs, f.record.Picture.Inputs), "%s is not what the config and the sidecars draw", v.out.Path(output.Path))
		}
		v.want.Picture.Files[i].SHA256 = manifest.HashOf(content)
	}
}

func (v *verifier) verifyClaims() {
	f := v.fig
	work, err := f.judgingWork(v.sheets)
	if err == nil {
		v.want.Claims, err = f.judge(v.sheets)
	}
	if err != nil {
		v.fail(err)
		return
	}
	if !v.reportClaims(f, &v.report, v.want.Claims) {
		v.find(Differs, "")
	}
	for _, want := range v.want.Claims {
		i := slices.IndexFunc(f.record.Claims, func(c sidecar.Claim) bool { return c.Name == want.Name })
		if i >= 0 && !bytes.Equal(f.record.Claims[i].Value, want.Value) {
			v.mismatch(otherCode(work.Inputs, f.record.Judging.Inputs), "claim %s: the record says %s, and the sidecar gives %s", want.Name, f.record.Claims[i].Value, want.Value)
		}
	}
}

// verifyRecord holds all else that the record states, and so the page and numbers.tex, to what was found.
func (v *verifier) verifyRecord() {
	if v.report.State == Differs || len(v.report.Errors) > 0 || len(v.sheets) < len(v.fig.sheets) {
		return
	}
	found, want := statements(*v.fig.record), statements(v.want)
	for i := range min(len(found), len(want)) {
		if found[i] != want[i] {
			other := v.fig.record.Release != Release || slices.ContainsFunc(v.fig.nodes, v.tableCodeDiffers)
			v.mismatch(other, "%s has %s where %s belongs", v.out.Path(sidecar.RecordPath(v.fig.Name)), found[i], want[i])
			return
		}
	}
}

// statements returns the lines of a record, without what another release or CPU may rightly have written otherwise.
func statements(r sidecar.Record) []string {
	r.Format, r.Release, r.Judging, r.Picture.Work = 0, "", sidecar.Work{}, sidecar.Work{}
	tables := map[string]sidecar.Table{}
	for name, t := range r.Tables {
		tables[name] = sidecar.Table{Reads: t.Reads, Rows: t.Rows, Notes: t.Notes}
	}
	r.Tables, r.Sidecars = tables, append([]sidecar.Sidecar{}, r.Sidecars...)
	for i := range r.Sidecars {
		r.Sidecars[i].Work = sidecar.Work{}
	}
	lines := strings.Split(string(r.Encode()), "\n")
	for i, line := range lines {
		lines[i] = strings.Trim(line, " ,")
	}
	return lines
}
