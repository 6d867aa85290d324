package draw

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func near(t *testing.T, name string, got, want, relative float64) {
	t.Helper()
	if !scalar.EqualWithinAbsOrRel(got, want, 1e-20, relative) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

var allStylized = Randomness{Stylized, Stylized, Stylized, 1}

// switches returns the eight settings of the switches.
func switches(seed int64) (all []Randomness) {
	modes := []string{Stylized, Random}
	for i := range 8 {
		all = append(all, Randomness{modes[i&1], modes[i>>1&1], modes[i>>2], seed})
	}
	return all
}

func gaussian(rng *rand.Rand, n, d0 int) (s []float64, z *mat.Dense) {
	z = mat.NewDense(n, d0, nil)
	z.Apply(func(_, _ int, _ float64) float64 { return rng.NormFloat64() }, z)
	for range n {
		s = append(s, rng.NormFloat64())
	}
	return s, z
}

// A space is a training set written out as features, with the spike first, and the matrices that follow from it.
type space struct {
	gamma   float64
	s       *mat.VecDense
	x       *mat.Dense
	k, h, w mat.Dense
}

func newSpace(s []float64, z mat.Matrix, gamma float64) *space {
	p := &space{gamma: gamma, s: mat.NewVecDense(len(s), s), x: &mat.Dense{}}
	var spike mat.Dense
	spike.Scale(math.Sqrt(gamma), p.s)
	p.x.Augment(&spike, z)
	p.k.Mul(p.x, p.x.T())
	p.w.Mul(z, z.T())
	p.h.RankOne(&p.w, gamma*gamma, p.s, p.s)
	return p
}

// score returns the errors of the predictor u from their definitions.
func (p *space) score(u *mat.VecDense) Fit {
	residual, nuisance := times(p.x, u), u.SliceVec(1, u.Len())
	residual.SubVec(residual, p.s)
	r, misfit := math.Sqrt(p.gamma)*u.AtVec(0), mat.Dot(residual, residual)
	return Fit{(1-r)*(1-r) + mat.Dot(nuisance, nuisance), misfit / mat.Dot(p.s, p.s), misfit / float64(p.s.Len()), r}
}

func (p *space) weigh(alpha mat.Vector) Fit { return p.score(times(p.x.T(), alpha)) }

func times(a mat.Matrix, v mat.Vector) *mat.VecDense {
	var product mat.VecDense
	product.MulVec(a, v)
	return &product
}

func solve(a mat.Matrix, b mat.Vector) *mat.VecDense {
	var x mat.VecDense
	return expect.Must(&x, x.SolveVec(a, b))
}

func nearFit(t *testing.T, got, want Fit, relative float64) {
	t.Helper()
	near(t, "test", got.Test, want.Test, relative)
	near(t, "train", got.Train, want.Train, relative)
	near(t, "train_raw", got.TrainRaw, want.TrainRaw, relative)
	near(t, "r", got.R, want.R, relative)
}

// eachCase runs a check on drawn and on given training sets, from n = 1 to n = d0, with γ on both sides of 1.
func eachCase(t *testing.T, check func(*testing.T, *Draw, *space)) {
	for _, size := range [][2]int{{1, 1}, {1, 9}, {2, 2}, {5, 8}, {7, 7}, {30, 3000}} {
		n, d0 := size[0], size[1]
		s, z := gaussian(rand.New(rand.NewPCG(1, uint64(d0))), n, min(d0, 400))
		for _, gamma := range []float64{0.3, 1, 1.5, 30} {
			t.Run(fmt.Sprint(size, gamma, "given"), func(t *testing.T) { check(t, expect.Must(FromData(s, z)), newSpace(s, z, gamma)) })
			for _, r := range switches(int64(d0)) {
				d, z := expect.Must(New(Design{n, d0, r})), mat.NewDense(n, n, nil)
				for i, row := range d.factor {
					copy(d.factor.under(i, z.RawRowView(i)), row)
				}
				t.Run(fmt.Sprint(size, gamma, r), func(t *testing.T) { check(t, d, newSpace(d.s, z, gamma)) })
			}
		}
	}
}

func TestBartlettDrawsHaveTheLawOfGaussianMatrices(t *testing.T) {
	const draws = 3000
	for _, size := range [][2]int{{1, 3}, {3, 6}, {4, 4}} {
		rng, n, d0 := rand.New(rand.NewPCG(2, 3)), size[0], size[1]
		var samples [2][4][]float64
		for seed := range int64(draws) {
			for side, d := range []*Draw{expect.Must(New(Design{n, d0, Randomness{Seed: seed}})), expect.Must(FromData(gaussian(rng, n, d0)))} {
				spectrum := expect.Must(d.Spectrum())
				for i, x := range []float64{d.q, d.gram()[0][n-1], spectrum[0].Value, spectrum[n-1].Value} {
					samples[side][i] = append(samples[side][i], x)
				}
			}
		}
		for i := range samples[0] {
			slices.Sort(samples[0][i])
			slices.Sort(samples[1][i])
			// The two-sample Kolmogorov–Smirnov test, at level 1e-5.
			if distance := stat.KolmogorovSmirnov(samples[0][i], nil, samples[1][i], nil); !(distance < 2.47*math.Sqrt(2.0/draws)) {
				t.Errorf("%v, statistic %d: the samples are %.4f apart", size, i, distance)
			}
		}
	}
}

func TestASwitchChangesOnlyItsOwnPart(t *testing.T) {
	cosine := func(d *Draw) float64 { return d.gram()[2][4] / math.Sqrt(d.energy[2]*d.energy[4]) }
	for _, one := range switches(3) {
		for _, other := range switches(3) {
			a, b := expect.Must(New(Design{5, 20, one})), expect.Must(New(Design{9, 20, other}))
			same := [3]bool{slices.Equal(a.s, b.s[:5]), slices.Equal(a.energy, b.energy[:5]), math.Abs(cosine(a)-cosine(b)) < 1e-14}
			if same != [3]bool{one.Signal == other.Signal, one.Lengths == other.Lengths, one.Directions == other.Directions} {
				t.Errorf("%v and %v agree in %v", one, other, same)
			}
		}
	}
}

func TestErrorsNameTheParameter(t *testing.T) {
	d, spike := expect.Must(New(Design{N: 3, D0: 5})), Spike{2}
	expect.Blames(t, "n", expect.ErrorOf(New(Design{N: 6, D0: 5})))
	expect.Blames(t, "n", expect.ErrorOf(New(Design{N: MaxExamples + 1, D0: 1e6})))
	expect.Blames(t, "lengths", expect.ErrorOf(New(Design{1, 5, Randomness{Lengths: "fixed"}})))
	expect.Blames(t, "gamma", expect.ErrorOf(d.Landmarks(Spike{})))
	expect.Blames(t, "gamma", expect.ErrorOf(d.Points(Spike{-1})))
	expect.Blames(t, "r", expect.ErrorOf(d.Ray(RayParams{spike, math.Inf(1)})))
	expect.Blames(t, "cap", expect.ErrorOf(d.Frontier(FrontierParams{spike, -1, ""})))
	expect.Blames(t, "cap_on", expect.ErrorOf(d.Frontier(FrontierParams{spike, 1, "test"})))
	expect.Blames(t, "lambda", expect.ErrorOf(d.Ridge(RidgeParams{spike, math.NaN()})))
	expect.Blames(t, "factor", expect.ErrorOf(d.SGD(SGDParams{spike, 0, 1})))
	expect.Blames(t, "passes", expect.ErrorOf(d.SGD(SGDParams{spike, 1, MaxUpdates})))
	expect.Blames(t, "n", expect.ErrorOf(expect.Must(New(Design{MaxGram + 1, 1e6, allStylized})).Gram()))

	for _, c := range []struct{ s, z []float64 }{
		{[]float64{1}, []float64{1, 0, 0, 1}},
		{[]float64{0, 0}, []float64{1, 0, 0, 1}},
		{[]float64{1, 1}, []float64{1, 2}},
		{[]float64{1, 1}, []float64{1, 2, 3, 6}},
		{[]float64{1, 1}, []float64{1, 2, 0, 0}},
		{[]float64{1, 1}, []float64{1, 2, 3, math.NaN()}},
		{[]float64{1, 1}, []float64{1, 2, 3, 1e200}},
	} {
		expect.Blames(t, "input", expect.ErrorOf(FromData(c.s, mat.NewDense(2, len(c.z)/2, c.z))))
	}
}
