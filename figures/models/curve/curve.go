// Package curve gives the points at which a config draws a formula of its own.
package curve

import "github.com/refig/refig/figures/model"

// Models lists the package's models.
var Models = []*model.Model{
	model.Row("curve.grid", "A row for each x of a sweep, and no more. A derive step adds the values of your own formula.",
		func(point) (struct{}, error) { return struct{}{}, nil }),
}

type point struct {
	X float64 `doc:"where the formula is evaluated"`
}
