package pipeline

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/sidecar"
)

// Check reports what in out/ is stale, altered, missing or orphaned, and which claims are false, for the named figures or all.
// It computes nothing, runs no command and writes nothing in out/. The error holds the mistakes in configs.
func (p *Project) Check(ctx context.Context, names ...string) (*Report, error) {
	return p.Plan(ctx, BuildOptions{Names: names})
}

// Plan is Check for what Build would do with these options.
func (p *Project) Plan(ctx context.Context, options BuildOptions) (*Report, error) {
	r, names := p.begin(ctx, looking), options.Names
	defer r.close()
	r.force = options.Force
	if report := r.recall(names); report != nil {
		return report, nil
	}
	figures, statuses, err := r.prepare(names)
	if err != nil {
		return nil, r.explain(err)
	}
	report := &Report{Figures: make([]Figure, len(figures))}
	for i, f := range figures {
		report.Figures[i] = r.reportStatus(f, statuses[i])
		r.finished(report.Figures[i])
	}
	if report.Files, _, err = r.sharedFiles(r.out.Records); err != nil {
		return nil, err
	}
	if r.out.Interrupted() {
		report.Files = append(report.Files, File{Name: ".", Path: r.out.Name, State: Stale, Reasons: []string{"a build was interrupted while it wrote here"}})
	}
	if len(names) == 0 {
		report.Files = append(report.Files, r.orphans()...)
	}
	r.remember(names, report)
	return report, nil
}

// prepare reads the project and inspects the named figures, or all.
func (r *run) prepare(names []string) ([]*figure, []*status, error) {
	if err := r.open(); err != nil {
		return nil, nil, err
	}
	if r.mode == building && r.out.Interrupted() {
		rescued, err := r.out.Finish()
		if r.rescued = rescued; err == nil {
			r.out, err = sidecar.Scan(r.disk, r.settings.Out)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	figures, err := r.load(names)
	if err != nil {
		return nil, nil, err
	}
	statuses, err := r.inspect(figures)
	return figures, statuses, err
}

func (r *run) finished(report Figure) {
	if r.options.Events.Finished != nil {
		r.options.Events.Finished(report)
	}
}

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

func (r *run) status(f *figure) *status {
	s := &status{}
	known := len(f.mistakes) == 0
	for _, n := range upstream(f.nodes...) {
		survey := n.survey()
		s.errors.Add(survey.err)
		if known = known && survey.known != nil; n.fig == f {
			s.stale = append(s.stale, survey.reasons...)
		}
	}
	if f.record.Format == 0 {
		s.stale = []string{r.whyNoRecord(f.Name)}
		return s
	}
	if s.stale = append(s.stale, f.removedTables()...); r.force {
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
		if s.node.survey().absent != "" && sameButForCode(inputs, old.Inputs) {
			inputs = old.Inputs
		}
		complete = complete && inputs.Key() == old.Key
		current, sheets[s] = append(current, sidecar.Sidecar{File: sidecar.File{Path: s.path()}, Work: sidecar.Work{Inputs: inputs}}), &publishedSheet{Sidecar: old}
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
	_, now = now.Split(previewOnly)
	_, old = old.Split(previewOnly)
	return now.Changes(old)
}

func (r *run) reportStatus(f *figure, s *status) Figure {
	report := f.newReport(Fresh)
	report.Reasons = append(report.Reasons, slices.Concat(s.altered, s.missing, s.stale)...)
	report.Notes, report.Errors = f.absences(), r.locate(s.errors)
	switch {
	case len(s.errors) > 0:
		report.State = Failed
	case len(s.altered) > 0 || f.record.Format == 0 && (r.out.Records[f.Name] != nil || r.out.Broken[f.Name] != nil):
		report.State = Altered
	case !s.fresh():
		report.State = Stale
	case !r.reportClaims(f, &report, f.record.Claims):
		report.State = Failed
	}
	return report
}
