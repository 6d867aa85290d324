// Package draw solves the one-spike model on one training set, over its whole span.
//
// Example i is xᵢ = (√γ sᵢ, zᵢ) with label sᵢ. With W the Gram matrix of the zᵢ and
// K = γssᵀ + W, the predictor Σαᵢxᵢ has signal response r = γsᵀα, and
//
//	test = (1 − r)² + αᵀWα    train = ‖Kα − s‖²/‖s‖²    train_raw = ‖Kα − s‖²/n
//
// A [Draw] holds s and W, which do not depend on γ. A value that does not exist
// is NaN. An argument outside its domain gives a *model.ParamError.
package draw

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/spike/ray"
	"github.com/refig/refig/figures/models/vector"
	"github.com/refig/refig/figures/random"
)

// The settings of a switch. An empty one is Random.
const (
	Stylized = "stylized"
	Random   = "random"
)

// MaxExamples is the most examples in a draw.
const MaxExamples = 5000

// A Design says how to draw a training set.
type Design struct {
	N  int `min:"1" max:"5000"` // training examples, at most D0
	D0 int `min:"1" max:"1e12"` // nuisance coordinates
	Randomness
}

// Validate refuses more examples than nuisance coordinates.
func (d Design) Validate() error { return ray.AtMostD0("n", d.N, d.D0) }

// Randomness says which parts of a training set are random. With all three, it is iid Gaussian.
type Randomness struct {
	Signal     string `doc:"the labels: all 1, or standard normal" enum:"stylized|random" default:"random"`
	Lengths    string `doc:"the nuisance lengths: all √d0, or chi-distributed" enum:"stylized|random" default:"random"`
	Directions string `doc:"the nuisance directions: orthogonal, or uniform" enum:"stylized|random" default:"random"`
	Seed       int64  `doc:"the random seed; each switch has its own stream, and γ changes no draw" default:"1" min:"0"`
}

// The keys of a seed's streams.
const (
	signalStream = 1 + iota
	lengthStream
	directionStream
)

// A Draw is one training set. Goroutines may share it.
type Draw struct {
	d0     int
	s      []float64
	factor triangle  // W = LLᵀ
	energy []float64 // W's diagonal
	ss, q  float64   // ‖s‖² and sᵀW⁻¹s

	// short serves wherever W is shifted upward; whole keeps every eigenvalue.
	short, whole func() *chain
}

// New draws a training set in O(n²), whatever d0 is. By Bartlett's decomposition, in the
// basis that Gram–Schmidt makes of them, Gaussian vector i has i − 1 standard normal
// coordinates and one that is √χ²(d0 − i + 1). A larger n keeps the earlier examples.
func New(design Design) (*Draw, error) {
	if err := model.Check(design); err != nil {
		return nil, err
	}
	signals := random.New(design.Seed, signalStream)
	lengths := random.New(design.Seed, lengthStream)
	directions := random.New(design.Seed, directionStream)
	s, energy, factor := make([]float64, design.N), make([]float64, design.N), make(triangle, design.N)
	for i := range s {
		s[i], energy[i], factor[i] = 1, float64(design.D0), []float64{1}
		if design.Signal != Stylized {
			s[i] = signals.Normal()
		}
		if design.Lengths != Stylized {
			energy[i] = lengths.ChiSquare(float64(design.D0))
		}
		if design.Directions != Stylized {
			factor[i] = append(normals(directions, i), math.Sqrt(directions.ChiSquare(float64(design.D0-i))))
		}
		floats.Scale(math.Sqrt(energy[i]/vector.Dot(factor[i], factor[i])), factor[i])
	}
	return newDraw(design.D0, s, energy, factor), nil
}

// normals returns n standard normal numbers, with room for one more.
func normals(rng *random.Stream, n int) []float64 {
	xs := make([]float64, n, n+1)
	for i := range xs {
		xs[i] = rng.Normal()
	}
	return xs
}

func newDraw(d0 int, s, energy []float64, factor triangle) *Draw {
	white := factor.solve(s)
	d := &Draw{d0: d0, s: s, factor: factor, energy: energy, ss: vector.Dot(s, s), q: vector.Dot(white, white)}
	d.short = sync.OnceValue(func() *chain { return d.reduce(false) })
	d.whole = sync.OnceValue(func() *chain { return d.reduce(true) })
	return d
}

// raw turns train into train_raw.
func (d *Draw) raw(train float64) float64 { return float64(train * (d.ss / float64(len(d.s)))) }
