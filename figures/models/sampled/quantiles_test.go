package sampled

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"github.com/refig/refig/figures/models/internal/expect"
	"github.com/refig/refig/figures/parallel"
	"github.com/refig/refig/figures/random"
)

var quartiles = []float64{0.25, 0.5, 0.75}

func TestOneDrawHasTheLawOfExplicitMatrices(t *testing.T) {
	for _, p := range []Population{{Sensor, 5, 3}, {IID, 5, 3}, {IID, 5, 0.4}} {
		for _, n := range []int{1, 3, p.D0} {
			rng, other, labels := random.New(1), rand.New(rand.NewPCG(1, 2)), p.labels()
			got, want := make([]Errors, 10000), make([]Errors, 4000)
			for i := range got {
				plain, white := drawPairs(rng, float64(n), float64(p.D0), p.Law == Sensor)
				got[i] = labels.errors(n, plain, white)
			}
			for i := range want {
				want[i] = explicit(other, p, n).errors(n)
			}
			sameErrors(t, fmt.Sprint(p, n), got, want)
		}
	}
}

// paperSizes returns the paper's grid: 240 points from 1 to 49,999, rounded to 193 sizes.
func paperSizes() (sizes []int) {
	for i := range 240 {
		sizes = append(sizes, int(math.Round(math.Pow(49999, float64(i)/239))))
	}
	return slices.Compact(sizes)
}

func paperSensors(n, draws int) []QuantilesRow {
	return expect.Must(Quantiles(QuantilesParams{Population{Sensor, 49999, 101}, n, draws, quartiles, 1}))
}

// Each tolerance is four standard errors of the difference between two Monte Carlo runs.
func TestPublishedSensorFigures(t *testing.T) {
	within := func(name string, got, want, tolerance float64) {
		if !(math.Abs(got-want) <= tolerance) {
			t.Errorf("%s = %v, published as %v", name, got, want)
		}
	}
	sizes := paperSizes()
	crossing := func(from int, of func(QuantilesRow) float64) float64 {
		i, _ := slices.BinarySearch(sizes, from)
		for above := of(paperSensors(sizes[i], 40000)[1]); ; i++ {
			next := of(paperSensors(sizes[i+1], 40000)[1])
			if next <= 0.1 {
				return float64(sizes[i]) * math.Pow(float64(sizes[i+1])/float64(sizes[i]), math.Log(0.1/above)/math.Log(next/above))
			}
			above = next
		}
	}
	within("the best's crossing", crossing(40, func(r QuantilesRow) float64 { return r.TestBest }), 49.5225, 4*math.Sqrt2*0.042)
	within("the interpolator's crossing", crossing(1000, func(r QuantilesRow) float64 { return r.TestInterp }), 1141.3399, 4*math.Sqrt2*0.20)
	median := paperSensors(50, 200000)[1]
	within("train_best", median.TrainBest, 80.7059, 4*math.Sqrt2*0.09)
	within("train_best_raw", median.TrainBestRaw, 79.36, 4*0.37)
}

func TestCoresChangeNoQuantile(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := paperSensors(50, 3*block+7)
	runtime.GOMAXPROCS(5)
	paperSensors(7, 4*block) // leaves longer scratch columns behind
	if shared := paperSensors(50, 3*block+7); !slices.Equal(alone, shared) {
		t.Errorf("one core gave %v, five gave %v", alone, shared)
	}
}

func TestGammaChangesNoDraw(t *testing.T) {
	q := func(gamma float64) float64 {
		test := expect.Must(Quantiles(QuantilesParams{Population{Sensor, 90, gamma}, 9, 1, quartiles, 4}))[0].TestBest
		return ((1-1/gamma)/(test-1/gamma) - 1) / (gamma * gamma)
	}
	near(t, "Q_ss", q(3), q(20), 1e-12)
}

func BenchmarkSensorTable(b *testing.B) {
	sizes := paperSizes()
	for b.Loop() {
		parallel.All(len(sizes), func(i int) { paperSensors(sizes[i], 40000) })
	}
}

func BenchmarkTenMillionDraws(b *testing.B) {
	for b.Loop() {
		paperSensors(50, 10_000_000)
	}
}
