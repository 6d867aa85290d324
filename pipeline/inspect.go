package pipeline

import (
	"context"

	"github.com/refig/refig/pipeline/sidecar"
)

// Inspect calls look with out/, and keeps builds from changing it meanwhile. It reads no config.
func (p *Project) Inspect(ctx context.Context, look func(out *sidecar.Folder) error) error {
	r := p.begin(ctx, looking)
	defer r.close()
	if err := r.open(); err != nil {
		return r.explain(err)
	}
	return look(r.out)
}
