package draw

import (
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestRidgeMatchesTheFullFeatureSpace(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		var svd mat.SVD
		svd.Factorize(p.x, mat.SVDNone)
		n, spike := p.s.Len(), Spike{p.gamma}
		least := svd.Values(nil)[n-1]
		edge := -least * least / float64(n)
		for _, lambda := range []float64{0.9 * edge, -edge, 1e4} {
			shifted := mat.DenseCopyOf(&p.k)
			for i := range n {
				shifted.Set(i, i, p.k.At(i, i)+float64(n)*lambda)
			}
			nearFit(t, expect.Must(d.Ridge(RidgeParams{spike, lambda})), p.weigh(solve(shifted, p.s)), 1e-8)
		}
		expect.Blames(t, "lambda", expect.ErrorOf(d.Ridge(RidgeParams{spike, 1.0001 * edge})))
		if fit := expect.Must(d.Ridge(RidgeParams{spike, 0})); fit.Train != 0 {
			t.Errorf("λ = 0 gave %+v", fit)
		}
	})
}
