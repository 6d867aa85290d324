package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// A status is how a figure stands against its record.
type status struct {
	stale   []string
	altered []string // files that are not as refig wrote them
	missing []string
	errors  diag.List
}

func (s *status) fresh() bool {
	return len(s.stale)+len(s.altered)+len(s.missing)+len(s.errors) == 0
}

// status holds a figure's inputs and files against its record, computing nothing.
func (r *run) status(f *figure) *status {
	s := &status{}
	known := len(f.mistakes) == 0
	for _, n := range upstream(f.nodes...) {
		survey := n.survey()
		s.errors.Add(survey.err)
		known = known && survey.known != nil
		if n.fig == f {
			s.stale = append(s.stale, survey.reasons...)
		}
	}
	if !f.built() {
		s.stale = []string{r.whyNoRecord(f.Name)}
		return s
	}
	s.stale = append(s.stale, f.removedTables()...)
	if r.force {
		s.stale = append(s.stale, "forced")
	}
	for _, file := range f.record.Files() {
		if err := r.out.Check(file); errors.Is(err, sidecar.ErrMissing) {
			s.missing = append(s.missing, err.Error())
		} else if err != nil {
			s.altered = append(s.altered, err.Error())
		}
	}
	if len(f.mistakes) > 0 {
		s.stale = append(s.stale, "the config has mistakes")
	} else if known {
		changes, err := r.downstreamChanges(f)
		s.stale = append(s.stale, changes...)
		s.errors.Add(err)
	}
	return s
}

func (r *run) whyNoRecord(figure string) string {
	path := r.out.Path(sidecar.RecordPath(figure))
	switch {
	case r.out.Broken[figure] != nil:
		return fmt.Sprintf("%s is damaged: %v", path, r.out.Broken[figure])
	case r.out.Records[figure] != nil:
		return path + " was altered"
	}
	return "not built yet: " + path + " is missing"
}

func (f *figure) removedTables() (reasons []string) {
	for _, name := range slices.Sorted(maps.Keys(f.record.Tables)) {
		if f.Data[name] == nil {
			reasons = append(reasons, name+": removed")
		}
	}
	return reasons
}

// downstreamChanges says how the sidecars, the picture and the claims differ from the record, once every table is known.
func (r *run) downstreamChanges(f *figure) ([]string, error) {
	sheets, complete := published{}, true
	var current []sidecar.Sidecar
	for _, s := range f.sheets {
		inputs := r.sheetInputs(s, s.node.survey().known.Hash)
		old := f.recordedSidecar(s.path())
		if s.node.survey().absent != "" && inputs.SameButForCode(old.Inputs) {
			inputs = old.Inputs
		}
		complete = complete && inputs.Key() == old.Key
		current = append(current, sidecar.Sidecar{File: sidecar.File{Path: s.path()}, Work: sidecar.Work{Inputs: inputs}})
		sheets[s] = &publishedSheet{Sidecar: old}
	}
	changes := f.sidecarChanges(current)
	if !complete {
		return changes, nil
	}
	picture, err := r.pictureWork(f, sheets)
	judging, judgingErr := r.judgingWork(f, sheets)
	return append(changes, f.renderChanges(picture, judging)...), errors.Join(err, judgingErr)
}

func (f *figure) recordedSidecar(path string) sidecar.Sidecar {
	if i := slices.IndexFunc(f.record.Sidecars, func(s sidecar.Sidecar) bool { return s.Path == path }); i >= 0 {
		return f.record.Sidecars[i]
	}
	return sidecar.Sidecar{}
}

func (f *figure) sidecarChanges(current []sidecar.Sidecar) (changes []string) {
	for _, s := range current {
		if old := f.recordedSidecar(s.Path); old.Path == "" {
			changes = append(changes, s.Path+": new")
		} else {
			changes = append(changes, prefixed(s.Path, s.Inputs.Changes(old.Inputs))...)
		}
	}
	for _, old := range f.record.Sidecars {
		if !slices.ContainsFunc(current, func(s sidecar.Sidecar) bool { return s.Path == old.Path }) {
			changes = append(changes, old.Path+": no longer published")
		}
	}
	return changes
}

func (f *figure) renderChanges(picture, judging sidecar.Work) []string {
	changes := prefixed("picture", drawingChanges(picture.Inputs, f.record.Picture.Inputs))
	if len(changes) == 0 && picture.Key != f.record.Picture.Key {
		changes = []string{"its part of the reviewer's page changed"}
	}
	return append(changes, prefixed("claims", judging.Inputs.Changes(f.record.Judging.Inputs))...)
}

func drawingChanges(now, old manifest.Inputs) []string {
	return now.Without(previewOnly).Changes(old.Without(previewOnly))
}

func (r *run) reportStatus(f *figure, s *status) Figure {
	report := f.newReport(Fresh)
	report.Reasons = append(report.Reasons, slices.Concat(s.altered, s.missing, s.stale)...)
	report.Notes, report.Errors = f.absences(), r.locate(s.errors)
	switch {
	case len(s.errors) > 0:
		report.State = Failed
	case len(s.altered) > 0 || !f.built() && (r.out.Records[f.Name] != nil || r.out.Broken[f.Name] != nil):
		report.State = Altered
	case !s.fresh():
		report.State = Stale
	case !r.reportClaims(f, &report, f.record.Claims):
		report.State = Failed
	}
	return report
}
