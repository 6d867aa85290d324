package sampled_test

import (
	"fmt"
	"log"

	"github.com/refig/refig/figures/models/sampled"
)

var sensors = sampled.Population{Law: sampled.Sensor, D0: 49999, Gamma: 101}

func ExampleQuantiles() {
	rows, err := sampled.Quantiles(sampled.QuantilesParams{Population: sensors, N: 50, Draws: 40000, Probs: []float64{0.5}, Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("median test error: best in span %.2f, interpolator %.2f\n", rows[0].TestBest, rows[0].TestInterp)
	// Output: median test error: best in span 0.10, interpolator 0.83
}

func ExampleExactBest() {
	for _, n := range []int{49, 50} {
		median, err := sampled.ExactBest(sampled.ExactBestParams{Population: sensors, N: n, Prob: 0.5})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("n = %d: %.3f\n", n, median.TestBest)
	}
	// Output:
	// n = 49: 0.101
	// n = 50: 0.099
}
