package draw_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/refig/refig/figures/models/draw"
)

func ExampleDraw_Frontier() {
	d, err := draw.New(draw.Design{N: 32, D0: 2000, Randomness: draw.Randomness{Seed: 1}})
	if err != nil {
		log.Fatal(err)
	}
	for _, limit := range []float64{0, 1, 100} {
		fit, err := d.Frontier(draw.FrontierParams{Spike: draw.Spike{Gamma: 30}, Cap: limit})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("cap %v: train %.2f, test %.3f\n", limit, fit.Train, fit.Test)
	}
	// Output:
	// cap 0: train 0.00, test 0.512
	// cap 1: train 1.00, test 0.204
	// cap 100: train 4.83, test 0.076
}

func ExampleFromData() {
	labels, nuisance := []float64{1, -1}, mat.NewDense(2, 3, []float64{2, 0, 0, 0, 0, 2})
	d, err := draw.FromData(labels, nuisance)
	if err != nil {
		log.Fatal(err)
	}
	row, err := d.Landmarks(draw.Spike{Gamma: 4})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("q = %.1f, best test error %.3f\n", row.Q, row.TestBest)
	// Output: q = 0.5, best test error 0.111
}
