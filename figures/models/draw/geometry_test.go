package draw

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func TestGeometryMatchesTheFullFeatureSpace(t *testing.T) {
	eachCase(t, func(t *testing.T, d *Draw, p *space) {
		n, features := p.x.Dims()
		var svd mat.SVD
		svd.Factorize(p.x.Slice(0, n, 1, features), mat.SVDNone)
		spectrum, gram := expect.Must(d.Spectrum()), expect.Must(d.Gram())
		for i, want := range svd.Values(nil) {
			near(t, "a singular value", spectrum[i].Value, want/math.Sqrt(float64(d.d0)), 1e-12)
		}
		for i := range n * n {
			near(t, "an entry", gram[i].Value, p.w.At(gram[i].Row-1, gram[i].Column-1)/float64(d.d0), 1e-10)
		}
	})
}

func TestSpectrumFindsDirectionsThatTheLabelsMiss(t *testing.T) {
	d := expect.Must(FromData([]float64{1, 0, 0, 0}, mat.NewDiagDense(4, []float64{2, 6, 6, 1})))
	for i, row := range expect.Must(d.Spectrum()) {
		near(t, "a singular value", row.Value, []float64{3, 3, 1, 0.5}[i], 1e-14)
	}
}
