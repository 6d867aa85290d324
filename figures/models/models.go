// Package models lists the models that come with refig. Each family is a plain Go library too.
package models

import (
	"slices"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/curve"
	"github.com/refig/refig/figures/models/draw"
	"github.com/refig/refig/figures/models/learning"
	"github.com/refig/refig/figures/models/ols"
	"github.com/refig/refig/figures/models/sampled"
	"github.com/refig/refig/figures/models/spike"
)

// All returns every built-in model.
func All() []*model.Model {
	return slices.Concat(spike.Models, draw.Models, sampled.Models, ols.Models, learning.Models, curve.Models)
}
