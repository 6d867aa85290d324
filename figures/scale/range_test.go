package scale

import (
	"math"
	"testing"
)

func TestRange(t *testing.T) {
	zero, ten := 0.0, 10.0
	for _, c := range []struct {
		name          string
		o             Options
		data, anchors []float64
		lo, hi        float64
	}{
		{"padded", Options{}, []float64{0, math.NaN(), 100, math.Inf(1)}, nil, -4, 104},
		{"round ends nearby", Options{}, []float64{0.07, 0.93}, nil, 0, 1},
		{"tight", Options{Tight: true}, []float64{0.07, 0.93}, nil, 0.07, 0.93},
		{"bars", Options{}, []float64{30, 100}, []float64{0}, 0, 104},
		{"hanging bars", Options{}, []float64{-30, -100}, []float64{0}, -104, 0},
		{"bars of no height", Options{}, []float64{0}, []float64{0}, 0, 1},
		{"log bars", Options{Kind: Log}, []float64{3, 700}, []float64{0}, 1, 1000},
		{"zero", Options{Zero: true}, []float64{30, 100}, nil, 0, 104},
		{"one fixed end", Options{Min: &zero}, []float64{30, 100}, nil, 0, 104},
		{"all data beyond it", Options{Min: &ten}, []float64{1, 2}, nil, 10, 11},
		{"ticks", Options{Ticks: []float64{-50, 50}}, []float64{0, 100}, nil, -50, 104},
		{"constant", Options{}, []float64{50}, nil, 45, 55},
		{"round-off", Options{}, []float64{0.3, math.Nextafter(0.3, 1)}, nil, 0.27, 0.33},
		{"constant integer", Options{Integer: true}, []float64{3}, nil, 2, 4},
		{"constant log", Options{Kind: Log}, []float64{-1, 0, 4}, nil, 2, 8},
		{"empty", Options{Tight: true}, nil, nil, 0, 1},
		{"empty log", Options{Kind: Log, Tight: true}, nil, nil, 1, 10},
	} {
		var e Extent
		e.AddAll(c.data)
		for _, x := range c.anchors {
			e.Anchor(x)
		}
		s, err := New(c.o, e)
		if err != nil {
			t.Fatal(c.name, err)
		}
		if lo, hi := s.Range(); !(math.Abs(lo-c.lo) < 1e-9 && math.Abs(hi-c.hi) < 1e-9) {
			t.Errorf("%s: the range is %v to %v, want %v to %v", c.name, lo, hi, c.lo, c.hi)
		}
	}
}
