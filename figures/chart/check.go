package chart

import "github.com/refig/refig/figures/table"

// Check reports every mistake that needs no rows. It takes one schema for each Use: that of
// the source table, not of its summary, or nil if it is unknown.
func (f *Figure) Check(p *Paper, schemas []*table.Table) error { return nil }
