package pipeline

import (
	"context"
	"slices"
	"sync"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/pipeline/trust"
)

// allow returns an error unless the user trusts the project with a grant.
func (r *run) allow(grant trust.Grant) error {
	r.trustUsed.Store(true)
	if r.options.Trust || slices.Contains(r.grants(), grant) {
		r.granted.Store(grant, true)
		return nil
	}
	return diag.Place{}.Errorf("this project is not trusted to %s", grant).
		Hintf("if you trust its author, pass --trust, or run refig trust to have that remembered")
}

func (r *run) allowPath(_, target string) error { return r.allow(trust.Use(target)) }

// Trust allows the project its present commands and outside paths from now on, and returns them. It runs nothing.
func (p *Project) Trust(ctx context.Context) ([]trust.Grant, error) {
	r := p.begin(ctx, looking)
	defer r.close()
	var grants []trust.Grant
	var granting sync.Mutex
	r.disk.Outside = func(_, target string) error {
		granting.Lock()
		defer granting.Unlock()
		grants = append(grants, trust.Use(target))
		return nil
	}
	figures, _, err := r.prepare(nil)
	if err != nil {
		return nil, r.explain(err)
	}
	for _, f := range figures {
		for _, n := range f.nodes {
			for _, args := range [][]string{n.Command, n.Version} {
				if args != nil {
					grants = append(grants, trust.Run(args))
				}
			}
		}
	}
	grants = slices.Compact(slices.Sorted(slices.Values(grants)))
	return grants, trust.Save(p.Root, grants)
}

// Distrust forgets what Trust allowed.
func (p *Project) Distrust() error { return trust.Save(p.Root, nil) }
