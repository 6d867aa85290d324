package model_test

import (
	"fmt"
	"os"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
)

// A model is a function between two structs. Pass it to cli.Main, and configs can name it.
func ExampleRow() {
	type params struct {
		Height  float64 `doc:"in metres" min:"0"`
		Gravity float64 `doc:"in m/s²" default:"9.81" above:"0"`
	}
	type row struct {
		SquaredSpeed float64 `doc:"on landing"`
	}
	fall := model.Row("fall", "A body dropped in a vacuum.", func(p params) (row, error) {
		return row{2 * p.Gravity * p.Height}, nil
	})

	result, err := fall.Run(model.Call{Points: table.New(table.Numbers("height", []float64{1, 2}))})
	if err != nil {
		panic(err)
	}
	os.Stdout.Write(tablecsv.Encode(result.Rows))
	fmt.Println(fall.Check(model.Call{Fixed: model.Args{"height": {table.NumberValue(-1)}}}))
	// Output:
	// squared_speed
	// 19.62
	// 39.24
	// height must be ≥ 0, not -1
}

// The points of a sweep over at share one table of squares.
func ExampleStaged() {
	type costly struct{ Size int }
	type cheap struct{ At int }
	type row struct{ Square int }
	squares := model.Staged("squares", "Looks up a square.", func(p costly) (func(cheap) (row, error), error) {
		fmt.Println("preparing")
		all := make([]int, p.Size)
		for i := range all {
			all[i] = i * i
		}
		return func(q cheap) (row, error) { return row{all[q.At]}, nil }, nil
	})

	result, err := squares.Run(model.Call{
		Fixed:  model.Args{"size": {table.IntegerValue(10)}},
		Points: table.New(table.Integers("at", []int64{2, 3, 4})),
	})
	fmt.Println(result.Rows.Column("square").Ints, err)
	// Output:
	// preparing
	// [4 9 16] <nil>
}
