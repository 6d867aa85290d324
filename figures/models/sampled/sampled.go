// Package sampled draws the errors of the one-spike model on Gaussian data from
// their exact laws, at a cost that depends on neither n nor d0.
//
// An example is x = (√γ s, z), where s and the d0 entries of z are standard
// normal. With W the Gram matrix of the z and y the labels, the errors of the
// interpolator and of the best in span depend on a training set only through
// the inner products of s and y, plain and under W⁻¹.
//
// Results are the same bits on every CPU and at any number of cores: float64(x*y)
// keeps a product from fusing with a sum. An argument outside its domain gives a
// *model.ParamError.
package sampled

import "github.com/refig/refig/figures/model"

// Models lists what configs can name.
var Models = []*model.Model{
	model.Rows("sampled.quantiles", "A row for each probability: quantiles of the errors over independent training sets, by Monte Carlo.", Quantiles),
	model.Row("sampled.exact_best", "An exact quantile of the test error of the best in span.", ExactBest),
	model.Rows("sampled.prefixes", "A row for each n of one growing data set.", Prefixes),
	model.Staged("sampled.prefix", "The growing data set of sampled.prefixes at one n, to sweep on a grid.", preparePrefix),
	model.Row("sampled.first_hits", "The first n at which the growing data set of sampled.prefixes reaches a target test error.", FirstHits),
	model.Row("sampled.sensor", "The physical sensors that the sensor law stands for, and their error floor.", Sensors),
	model.Staged("sampled.path_band", "With one random training point: the spread of test error at equal raw training error.", preparePathBand),
	model.Staged("sampled.ledger_band", "With one random training point: the spread of the nuisance at equal signal response.", prepareLedgerBand),
	model.Row("sampled.signal_density", "The standard normal density of a signal value.", SignalDensity),
	model.Row("sampled.length_density", "The chi density of a nuisance length, in units of √d0.", LengthDensity),
}

// The keys of a seed's streams.
const (
	marginalStream = 1 + iota // followed by n and the block
	sharedStream              // a growing data set's signal and nuisance
	noiseStream               // its label noise
	signalStream              // one-point training sets
	lengthStream
)
