package spike_test

import (
	"fmt"
	"log"

	"github.com/refig/refig/figures/models/spike"
)

func ExampleLandmarks() {
	row, err := spike.Landmarks(spike.LandmarksParams{Design: spike.Design{N: 100, D0: 9000, Gamma: 30}, Cap: 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("interpolator: test %.3f, train 0\n", row.TestInterp)
	fmt.Printf("best in span: test %.3f, train %.2f\n", row.TestBest, row.TrainBest)
	// Output:
	// interpolator: test 0.569, train 0
	// best in span: test 0.091, train 6.95
}

func ExampleNeeds() {
	row, err := spike.Needs(spike.NeedsParams{Population: spike.Population{D0: 49999, Gamma: 101}, Target: 0.1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(*row.NBest, *row.NInterp)
	// Output: 45 1088
}

func ExampleRay_tooManyExamples() {
	_, err := spike.Ray(spike.RayParams{Design: spike.Design{N: 200, D0: 100, Gamma: 30}, R: 1})
	fmt.Println(err)
	// Output: n must be ≤ d0 (100), not 200
}
