package random_test

import (
	"fmt"

	"github.com/refig/refig/figures/random"
)

// In Python:
//
//	rng = np.random.default_rng(5)
//	print(rng.standard_normal(), rng.choice(10, 3, replace=False))
func Example() {
	rng := random.New(5)
	fmt.Printf("%.12f %v\n", rng.Normal(), rng.Choice(10, 3))
	// Output: -0.801931425253 [0 4 7]
}
