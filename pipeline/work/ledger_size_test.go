package work

import (
	"strings"
	"testing"

	"github.com/refig/refig/figures/sweep"
	"github.com/refig/refig/figures/table"
)

// Otherwise each new run would go on from the cache, and pass the limit by as much again.
func TestCachedPointsCountTowardsTheLimit(t *testing.T) {
	ledger := NewPool(1, nil).Start(&Job{Points: &table.Table{}})
	ledger.cells = sweep.MaxCells + 1
	if err := ledger.Compute(t.Context(), Share{}); err == nil || !strings.Contains(err.Error(), "the limit") {
		t.Errorf("got %v", err)
	}
}
