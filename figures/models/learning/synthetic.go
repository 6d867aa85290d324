package learning

import (
	"strconv"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/models/lstsq"
	"github.com/refig/refig/figures/models/vector"
	"github.com/refig/refig/figures/random"
	"github.com/refig/refig/figures/table"
)

// MaxCells is the most feature values that [Synthetic] draws.
const MaxCells = 100_000_000

// SyntheticParams are the arguments of [Synthetic].
type SyntheticParams struct {
	Rows     int     `min:"1" max:"1e7" doc:"examples"`
	Features int     `min:"1" max:"2000" doc:"features"`
	NoiseSD  float64 `min:"0" max:"1e30" default:"1" doc:"the standard deviation of the label noise"`
	Seed     int64   `min:"0" default:"1" doc:"the seed of NumPy's default_rng"`
}

// Validate limits the table's size.
func (a SyntheticParams) Validate() error {
	if cells := int64(a.Rows) * int64(a.Features); cells > MaxCells {
		return model.Errorf("rows", "rows × features is %d; the limit is %d", cells, MaxCells)
	}
	return nil
}

// Synthetic draws the same data as NumPy's
//
//	rng = default_rng(seed)
//	X, β = rng.normal(size=(rows, features)), rng.normal(size=features)
//	y = X @ β + rng.normal(0, noise_sd, rows)
func Synthetic(a SyntheticParams) (lstsq.Data, error) {
	if err := model.Check(a); err != nil {
		return lstsq.Data{}, err
	}
	stream := random.New(a.Seed)
	features, y := make([]lstsq.Column, a.Features), make([]float64, a.Rows)
	for j := range features {
		features[j] = lstsq.Column{Name: "x" + strconv.Itoa(j+1), Values: make([]float64, a.Rows)}
	}
	for i := range y {
		for j := range features {
			features[j].Values[i] = stream.Normal()
		}
	}
	for _, feature := range features {
		vector.AddScaled(y, stream.Normal(), feature.Values)
	}
	for i := range y {
		y[i] += float64(a.NoiseSD * stream.Normal())
	}
	return lstsq.Data{Target: lstsq.Column{Name: "y", Values: y}, Features: features}, nil
}

func syntheticTable(a SyntheticParams) (*table.Table, error) {
	data, err := Synthetic(a)
	if err != nil {
		return nil, err
	}
	t := table.New()
	for _, c := range append(data.Features, data.Target) {
		t.Columns = append(t.Columns, table.Numbers(c.Name, c.Values))
	}
	return t, nil
}
