package ols

import (
	"math"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/portable"
	"github.com/refig/refig/figures/random"
)

// SimulateParams are the arguments of [Simulate].
type SimulateParams struct {
	Design
	Signal float64 `min:"0" max:"1e60" default:"1" doc:"‖β‖², the variance of the true function"`
	Draws  int     `min:"1" max:"1e7" default:"1000" doc:"training sets"`
	Seed   int64   `min:"0" default:"1" doc:"the seed; each n and p has its own stream of it"`
}

// A Simulation holds means over training sets, with their standard errors.
type Simulation struct {
	Ratio      float64 `doc:"p/n"`
	Train      float64 `doc:"the error on the training set; 0 for p ≥ n"`
	TrainSE    float64 `doc:"its standard error"`
	Test       float64 `doc:"the error on fresh examples, σ² + bias2 + variance; with noise it never settles where n and p differ by at most 1"`
	TestSE     float64 `doc:"its standard error; missing where that is infinite, as noise makes it where n and p differ by at most 3"`
	Excess     float64 `doc:"test − σ², with the same standard error"`
	Bias2      float64 `doc:"the squared distance of the mean fit from the true function"`
	Bias2SE    float64 `doc:"its standard error; missing where that is infinite"`
	Variance   float64 `doc:"the mean squared distance of a fit from the mean fit"`
	VarianceSE float64 `doc:"its standard error; missing where that is infinite"`
	TestMedian float64 `doc:"the median of the test error, which settles even at p = n"`
}

// Simulate measures the errors over random training sets. It draws each fit from its exact law, and so takes the
// same time whatever n and p are, and loses no digits near p = n. With k = min(n, p), z standard normal,
// c ~ χ²(|n − p| + 1), and the share of β that the examples miss u ~ Beta((p − k)/2, k/2),
//
//	‖β̂ − β‖²       = ‖β‖²u + σ²(z² + χ²(k − 1))/c
//	(β̂ − β)·β/‖β‖  = −‖β‖u + σz√((1 − u)/c)
//	train          = σ²χ²(n − k)/n
//
// By symmetry the mean fit lies along β, so the second line's mean is the whole bias.
func Simulate(a SimulateParams) (Simulation, error) {
	if err := model.Check(a); err != nil {
		return Simulation{}, err
	}
	n, p := float64(a.N), float64(a.P)
	k, spare, length := min(n, p), math.Abs(n-p), math.Sqrt(a.Signal)
	stream := random.New(a.Seed, int64(a.N), int64(a.P))
	train, excess, along := make([]float64, a.Draws), make([]float64, a.Draws), make([]float64, a.Draws)
	for i := range a.Draws {
		missed := 0.0
		if p > n {
			outside := stream.ChiSquare(spare)
			missed = outside / (outside + stream.ChiSquare(n))
		}
		z, gain := stream.Normal(), a.NoiseVar/stream.ChiSquare(spare+1)
		excess[i] = float64(a.Signal*missed) + float64(gain*(float64(z*z)+stream.ChiSquare(k-1)))
		along[i] = float64(z*math.Sqrt(gain*(1-missed))) - float64(length*missed)
		train[i] = a.NoiseVar * stream.ChiSquare(n-k) / n
	}

	s := Simulation{Ratio: p / n}
	s.Train, s.TrainSE = meanAndError(train)
	s.Excess, s.TestSE = meanAndError(excess)
	bias, biasSE := meanAndError(along)
	s.Test, s.Bias2 = a.NoiseVar+s.Excess, float64(bias*bias)
	s.Bias2SE = biasSE * math.Sqrt(float64(4*s.Bias2)+float64(2*biasSE*biasSE)) // that of a normal number's square
	s.Variance = max(s.Excess-s.Bias2, 0)
	for i := range along { // each draw's influence on the variance
		along[i] = excess[i] - float64(2*bias*along[i])
	}
	_, s.VarianceSE = meanAndError(along)
	s.TestMedian = a.NoiseVar + portable.Quantile(excess, 0.5)
	if a.NoiseVar > 0 && spare <= 3 {
		s.TestSE, s.VarianceSE = math.NaN(), math.NaN()
		if spare <= 1 {
			s.Bias2SE = math.NaN()
		}
	}
	return s, nil
}

func meanAndError(values []float64) (mean, standardError float64) {
	mean, sd := portable.MeanSD(values)
	return mean, sd / math.Sqrt(float64(len(values)))
}
