package model

import (
	"errors"
	"math"
	"testing"
)

type size struct {
	N int `min:"1"`
}

type params struct {
	size
	Gamma float64   `above:"0"`
	Probs []float64 `max:"1"`
	Law   string    `enum:"iid|sensor" default:"iid"`
	Cap   *float64  `min:"0"`
}

func (p params) Validate() error {
	if p.N > 10 {
		return Errorf("n", "n is too large")
	}
	return nil
}

func TestCheckNamesTheParameter(t *testing.T) {
	good := params{size: size{1}, Gamma: 1}
	if err := Check(good); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		blamed string
		spoil  func(*params)
	}{
		{"n", func(p *params) { p.N = 0 }},
		{"n", func(p *params) { p.N = 11 }},
		{"gamma", func(p *params) { p.Gamma = math.NaN() }},
		{"gamma", func(p *params) { p.Gamma = math.Inf(1) }},
		{"probs", func(p *params) { p.Probs = []float64{0.5, 2} }},
		{"law", func(p *params) { p.Law = "other" }},
		{"cap", func(p *params) { p.Cap = new(-1.0) }},
	} {
		bad := good
		c.spoil(&bad)
		if wrong, ok := errors.AsType[*ParamError](Check(bad)); !ok || wrong.Param != c.blamed {
			t.Errorf("%+v gave %v, want an error about %s", bad, Check(bad), c.blamed)
		}
	}
}
