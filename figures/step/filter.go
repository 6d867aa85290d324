package step

import "github.com/refig/refig/figures/table"

func filter(r *run, t *table.Table) (*table.Table, error) {
	if len(r.By) > 0 && !r.Filter.IsSummary() {
		return nil, r.idleBy()
	}
	groups, err := r.groups(t)
	if err != nil {
		return nil, err
	}
	rows, result, err := r.Filter.Filter(t, groups)
	if err != nil {
		return nil, r.At.Key("filter").Wrap(err)
	}
	r.note("filter", "skipped %s", result.Skipped, "missing value")
	r.note("filter", "dropped %s where the condition is missing", result.Missing(), "row")
	if len(rows) == t.Len() {
		return t, nil
	}
	return r.wanted.keep(t).Take(rows), nil
}

func (r *run) idleBy() error {
	return r.At.Key("by").Errorf("by changes nothing here").Hintf("it groups summaries such as mean(x), and this step has none")
}

func filterNeeds(s *Step, after needs) needs { return after.read(s.Filter).add(true, s.By...) }
