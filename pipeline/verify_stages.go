package pipeline

import (
	"bytes"
	"fmt"
	"maps"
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

// verifyTable recomputes a table, and holds the record to the inputs that the config declares.
func (v *verifier) verifyTable(n *node) {
	s, old := n.survey(), v.fig.record.Tables[n.name]
	v.want.Tables[n.name] = old
	entry, err := n.entry()
	if err != nil || s.absent != "" {
		v.report.NotRecomputed = append(v.report.NotRecomputed, n.name)
	}
	switch {
	case s.absent != "":
		v.find(Unverified, n.name+": not recomputed, because "+s.absent)
	case err != nil:
		v.fail(err)
		return
	}
	recoded := n.recoded()
	declared := s.inputs().Without(func(label string) bool {
		name, isParam := strings.CutPrefix(label, manifest.Param)
		newDefault := recoded && isParam && n.Params[name] == nil && old.Inputs[label] == ""
		return circumstantial(label) || newDefault
	})
	for _, change := range declared.Changes(old.Inputs.Without(circumstantial)) {
		v.mismatch(recoded, "%s: %s since its record was written", n.name, change)
	}
	if s.absent != "" {
		return
	}
	if now, then := entry.Inputs[manifest.Tools], old.Inputs[manifest.Tools]; now != then {
		v.report.Notes = append(v.report.Notes, n.name+": the tools are "+now+" here, and were "+then)
	}
	if recoded {
		entry.Defaults, entry.Notes = old.Defaults, old.Notes
	} else if entry.Hash != old.Hash {
		v.rehashed = append(v.rehashed, n.name)
	}
	entry.Work, entry.Hash = old.Work, old.Hash
	v.want.Tables[n.name] = entry
}

// verifySidecar compares a sidecar with its recomputed table, and keeps it for drawing.
func (v *verifier) verifySidecar(s *sheet) {
	entry, name := v.fig.recordedSidecar(s.path()), v.out.Path(s.path())
	content, err := v.out.Read(s.path())
	if err != nil {
		v.find(Differs, err.Error())
		return
	}
	content = disk.Text(content)
	work := sidecar.WorkOf(v.sheetInputs(s, ""))
	other := s.whole == nil && s.node.recoded() || otherCode(work.Inputs, entry.Inputs)
	work = asRecorded(work, entry.Work)
	want, wanted, slack := v.recompute(s)
	if want != nil {
		entry = want.Sidecar
	} else if entry.Path == "" {
		v.find(Differs, name+" is not in the figure's record")
		return
	}
	found, err := tablecsv.Decode(content, entry.Columns)
	if err != nil {
		v.mismatch(other, "%s: %v", name, err)
		return
	}
	entry.SHA256 = manifest.HashOf(content)
	entry.Table = s.node.name
	entry.Holds = s.holds
	entry.Rows = found.Len()
	entry.Work = work
	v.sheets[s] = &publishedSheet{entry, func() (*table.Table, error) { return found, nil }}
	v.recomputed[s] = v.sheets[s]
	v.want.Sidecars = append(v.want.Sidecars, entry)
	if want == nil || bytes.Equal(content, wanted) {
		return
	}
	rows, _ := want.rows() // they are in memory
	beyond, within := tablecsv.Compare(found, rows, slack)
	if !other || beyond.Count == 0 {
		v.recomputed[s] = want
	}
	if found.Len() != rows.Len() {
		v.mismatch(other, "%s: its rows number %d, and the recomputed table's %d", name, found.Len(), rows.Len())
	}
	switch {
	case beyond.Count > 0:
		v.mismatch(other, "%s: %v", name, beyond)
	case found.Len() != rows.Len():
	case !bytes.Equal(content, tablecsv.Encode(found)):
		v.mismatch(other, "%s: its values agree, but it is not written as refig writes it", name)
	default:
		v.find(Equivalent, fmt.Sprintf("%s: %v", name, within))
		v.report.Drift = max(v.report.Drift, within.Largest)
	}
}

// recompute returns what a sheet should publish and how far each column may be off, or nil if it cannot be computed here.
func (v *verifier) recompute(s *sheet) (want *publishedSheet, content []byte, slack []tablecsv.Slack) {
	var allowed tablecsv.Slack
	source := s.node.rows
	switch {
	case v.sheets[s.whole] != nil: // a summary follows from the published rows, even where those are only equivalent
		source = v.sheets[s.whole].rows
	case s.whole != nil || slices.Contains(v.report.NotRecomputed, s.node.name):
		return nil, nil, nil
	default:
		for _, n := range upstream(s.node) {
			allowed.Relative = max(allowed.Relative, n.Tolerance)
			if n.Model != "" {
				allowed.Digits = max(allowed.Digits, n.Digits)
			}
		}
	}
	rows, err := source()
	if err == nil {
		want, content, err = s.publish(rows, sidecar.Work{})
	}
	if err != nil {
		v.fail(err)
		return nil, nil, nil
	}
	for i, h := range want.Columns {
		slack = append(slack, allowed)
		if s.holds == sidecar.Summary || rows.Column(h.Name).Computed {
			slack[i].Digits = table.ComputedDigits
		}
	}
	return want, content, slack
}

// verifyPicture reports whether the picture's files are what the config and the published sidecars draw.
func (v *verifier) verifyPicture() bool {
	f := v.fig
	work, err := v.pictureWork(f, v.sheets)
	other := otherCode(work.Inputs, f.record.Picture.Inputs)
	var outputs []sidecar.Output
	v.otherBuild = v.otherBuild || other
	if err == nil {
		v.want.Picture, outputs, err = v.draw(f, v.sheets, asRecorded(work, f.record.Picture.Work))
	}
	if err != nil {
		v.fail(err)
		return false
	}
	v.report.Drawn = !f.Empty()
	agrees := true
	for i, output := range outputs {
		content, err := v.out.Read(output.Path)
		if !bytes.Equal(content, output.Content) {
			content = disk.Text(content)
		}
		v.want.Picture.Files[i].SHA256 = manifest.HashOf(content)
		if err != nil {
			agrees = false
			v.find(Differs, err.Error())
		} else if !canvas.Same(path.Ext(output.Path)[1:], content, output.Content) {
			agrees = false
			v.mismatch(other, "%s is not what the config and the sidecars draw", v.out.Path(output.Path))
		}
	}
	return agrees
}

// verifyClaims reports whether the claims hold, and have the values in the record.
func (v *verifier) verifyClaims() bool {
	f := v.fig
	work, err := v.judgingWork(f, v.sheets)
	other := otherCode(work.Inputs, f.record.Judging.Inputs)
	var claims []sidecar.Claim
	v.otherBuild = v.otherBuild || other
	if err == nil {
		claims, err = f.judge(v.sheets)
	}
	recomputed := claims
	if err == nil && !maps.Equal(v.sheets, v.recomputed) { // neither a forgery nor a tolerance may be what makes a claim true
		recomputed, err = f.judge(v.recomputed)
	}
	if err != nil {
		v.fail(err)
		return false
	}
	v.want.Judging, v.want.Claims = asRecorded(work, f.record.Judging), claims
	judged, agrees := slices.Clone(claims), true
	for i, c := range claims {
		if c.Holds && !recomputed[i].Holds {
			judged[i] = recomputed[i]
		}
		j := slices.IndexFunc(f.record.Claims, func(old sidecar.Claim) bool { return old.Name == c.Name })
		if j >= 0 && !bytes.Equal(f.record.Claims[j].Value, c.Value) {
			agrees = false
			v.mismatch(other, "claim %s: the record says %s, and the sidecar gives %s", c.Name, f.record.Claims[j].Value, c.Value)
		}
	}
	if !v.reportClaims(f, &v.report, judged) {
		v.find(Differs)
		return false
	}
	return agrees
}
