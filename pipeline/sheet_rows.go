package pipeline

import (
	"slices"
	"strings"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/sidecar"
)

// A filter is the where of a layer or a claim, which is nil if it reads every row.
type filter struct {
	where *formula.Formula
	at    diag.Place
}

// whereLabel is the input of a pruned sidecar that lists its conditions, one to a line.
const whereLabel = "where"

// conditions returns those of which a row must meet one to be published, or nil if every row is in use.
func (s *sheet) conditions() []string {
	var conditions []string
	for _, f := range s.filters {
		// A summary would come out otherwise on the rows that it left.
		if s.holds != sidecar.Pruned || f.where == nil || f.where.IsSummary() {
			return nil
		}
		conditions = append(conditions, f.where.String())
	}
	return slices.Compact(slices.Sorted(slices.Values(conditions)))
}

// rowsInUse leaves out the rows of the user's data that no layer or claim selects.
func (s *sheet) rowsInUse(rows *table.Table) (*table.Table, error) {
	if s.conditions() == nil {
		return rows, nil
	}
	var used []int
	var mistakes diag.List
	for _, f := range s.filters {
		selected, err := f.where.Select(rows)
		mistakes.Add(f.at.Wrap(err))
		if err == nil && len(selected) == 0 && rows.Len() > 0 {
			mistakes.Add(f.at.Errorf("%s is true of no row, out of %d", f.where.Text(), rows.Len()))
		}
		used = append(used, selected...)
	}
	slices.Sort(used)
	return rows.Take(slices.Compact(used)), mistakes.Err()
}

// rowsAreIn reports whether a sidecar of the sheet's table has all the rows that the sheet needs.
func (s *sheet) rowsAreIn(old sidecar.Sidecar) bool {
	had := strings.Split(old.Inputs[whereLabel], "\n")
	conditions := s.conditions()
	isNew := func(condition string) bool { return !slices.Contains(had, condition) }
	return old.Inputs[whereLabel] == "" || conditions != nil && !slices.ContainsFunc(conditions, isNew)
}
