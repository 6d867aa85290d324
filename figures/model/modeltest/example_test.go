package modeltest_test

import (
	"embed"
	"fmt"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/model/modeltest"
)

// A real package embeds *.go. Here that would take in modeltest itself.
//
//go:embed example_test.go
var source embed.FS

func init() { code.Register(source) }

type params struct{ N int }

type row struct{ Total int }

func ExampleCheck() {
	pure := model.Row("pure", "The sum of 1 to n.", func(p params) (row, error) { return row{p.N * (p.N + 1) / 2}, nil })
	rows, err := modeltest.Check(pure, `sweep.n = { from = 1, to = 4 }`, nil)
	fmt.Println(rows.Column("total").Ints, err)

	total := 0
	leaky := model.Row("leaky", "The same, by a running total.", func(p params) (row, error) {
		total += p.N
		return row{total}, nil
	})
	_, err = modeltest.Check(leaky, `sweep.n = { from = 1, to = 4 }`, nil)
	fmt.Println(err)
	// Output:
	// [1 3 6 10] <nil>
	// leaky is not repeatable at n = 1: it gave total = 1 in row 1, but total = 11 in row 1 on a second run
}
