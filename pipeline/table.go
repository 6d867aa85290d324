package pipeline

import (
	"context"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/step"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/sidecar"
)

// Table returns the whole of "figure.table", rounded as a sidecar would be, computing it if need be. It writes nothing in out/.
func (p *Project) Table(ctx context.Context, name string) (*table.Table, error) {
	r := p.begin(ctx, computing)
	defer r.close()
	n, err := r.findTable(name)
	if err != nil {
		return nil, r.explain(err)
	}
	rows, err := n.rows()
	if err != nil {
		return nil, r.explain(err)
	}
	return tablecsv.Published(rows), nil
}

// findTable loads what one table needs. Mistakes in layers and claims do not stop it: the table may be wanted to mend them.
func (r *run) findTable(name string) (*node, error) {
	owner, tableName, found := sidecar.SplitTable(name)
	if !found {
		return nil, diag.Place{}.Errorf("%q does not name a table", name).Hintf("write FIGURE.TABLE")
	}
	if err := r.open(); err != nil {
		return nil, err
	}
	figures, err := r.load([]string{owner})
	if err != nil {
		return nil, err
	}
	n, err := r.resolve(figures[0], step.Reference{Name: tableName})
	mistakes := diag.All(err)
	if n == nil || n.broken {
		for _, f := range r.figures {
			mistakes.Add(f.mistakes)
		}
		return nil, mistakes
	}
	for _, other := range upstream(n) {
		if other.survey().known == nil {
			_, err := other.schema()
			mistakes.Add(err)
		}
	}
	return n, mistakes.Err()
}
