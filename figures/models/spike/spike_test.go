package spike

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/internal/expect"
)

func near(t *testing.T, name string, got, want float64) {
	t.Helper()
	if !scalar.EqualWithinAbsOrRel(got, want, 1e-11, 1e-10) {
		t.Errorf("%s = %v, want %v", name, got, want)
	}
}

// printed checks a number against the digits published by Ranade and Sahai. A tie may round either way.
func printed(t *testing.T, got float64, published string) {
	t.Helper()
	_, decimals, _ := strings.Cut(published, ".")
	if !(math.Abs(got-expect.Must(strconv.ParseFloat(published, 64))) <= 0.5000001*math.Pow10(-len(decimals))) {
		t.Errorf("%v does not round to the published %s", got, published)
	}
}

var smallDesigns = []Design{{1, 1, 3}, {1, 19, 30}, {4, 100, 30}, {12, 12, 2.5}, {7, 40, 0.3}, {5, 30, 1}}

// examples returns the training inputs as columns, in the full feature space.
func examples(d Design) *mat.Dense {
	x := mat.NewDense(1+d.D0, d.N, nil)
	for i := range d.N {
		x.Set(0, i, math.Sqrt(d.Gamma))
		x.Set(1+i, i, math.Sqrt(float64(d.D0)))
	}
	return x
}

func constant(n int, value float64) *mat.VecDense {
	v := mat.NewVecDense(n, nil)
	for i := range n {
		v.SetVec(i, value)
	}
	return v
}

func times(a mat.Matrix, v mat.Vector) *mat.VecDense {
	var product mat.VecDense
	product.MulVec(a, v)
	return &product
}

// score returns the errors of the predictor u from their definitions.
func score(d Design, u *mat.VecDense) (test, train float64) {
	nuisance := u.SliceVec(1, u.Len())
	residual := times(examples(d).T(), u)
	residual.SubVec(residual, constant(d.N, 1))
	return math.Pow(1-math.Sqrt(d.Gamma)*u.AtVec(0), 2) + mat.Dot(nuisance, nuisance), mat.Dot(residual, residual) / float64(d.N)
}

func TestErrorsNameTheParameter(t *testing.T) {
	good := Design{4, 100, 30}
	for _, c := range []struct {
		param string
		err   error
	}{
		{"n", expect.ErrorOf(Landmarks(LandmarksParams{Design{101, 100, 30}, 1}))},
		{"cap", expect.ErrorOf(Landmarks(LandmarksParams{good, -1}))},
		{"n", expect.ErrorOf(Points(Design{0, 100, 30}))},
		{"r", expect.ErrorOf(Ray(RayParams{good, math.NaN()}))},
		{"target", expect.ErrorOf(Needs(NeedsParams{Population{100, 30}, 0, 1}))},
		{"gamma", expect.ErrorOf(Thresholds(Population{100, 0}))},
		{"n", expect.ErrorOf(FeatureCost(FeatureCostParams{5, 4, 0.1}))},
		{"tau", expect.ErrorOf(Robust(RobustParams{good, 1, 0}))},
		{"n", expect.ErrorOf(Redistribution(Transfer{Design{1, 9, 3}, 1, 1}))},
		{"n", expect.ErrorOf(Weights(Transfer{Design{MaxWeights + 1, 1e9, 3}, 1, 1}))},
		{"factors", expect.ErrorOf(Modes(ModesParams{N: 3}))},
		{"coefficients", expect.ErrorOf(Modes(ModesParams{3, []float64{1, 2, 3}, []float64{1, 2}}))},
		{"d0", expect.ErrorOf(Projection(Design{1, 0, 1}))},
		{"gamma", expect.ErrorOf(CrossSection(Design{1, 1, -1}))},
		{"others", expect.ErrorOf(SGDMatch(SGDMatchParams{good, []float64{0}}))},
		{"factor", expect.ErrorOf(SGDStep(Rate{-1}))},
	} {
		expect.Blames(t, c.param, c.err)
	}
}

func TestModelsKeepTheirNamesAndDocumentThem(t *testing.T) {
	promised := map[string]string{
		"spike.landmarks":    "n d0 gamma cap rho r_interp r_best r_capped r_zero_gap test_interp test_best test_calibrated test_capped test_zero_gap train_best train_calibrated",
		"spike.ray":          "r test train alpha signal_coef fresh_rms own_response",
		"spike.points":       "landmark r test train",
		"spike.needs":        "target cap n_best n_interp n_capped",
		"spike.feature_cost": "gamma_best gamma_interp",
		"spike.robust":       "delta tau test response robust n_robust linf_scale",
	}
	for _, m := range Models {
		docs := map[string]string{}
		for _, p := range m.Params {
			docs[p.Name] = p.Doc
		}
		for _, c := range m.Columns {
			if docs[c.Name] != "" || c.Doc == "" {
				t.Errorf("%s: column %s repeats a name or has no doc", m.Name, c.Name)
			}
			docs[c.Name] = c.Doc
		}
		for name := range strings.FieldsSeq(promised[m.Name]) {
			if docs[name] == "" {
				t.Errorf("%s lacks %s", m.Name, name)
			}
		}
	}
}
