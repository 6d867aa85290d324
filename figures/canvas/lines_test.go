package canvas

import (
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestDecimationCannotBeSeen(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(5, 6))
	for name, at := range map[string]func(float64) vg.Point{
		"noise":    func(t float64) vg.Point { return pt(5+50*t, 30+2*random.NormFloat64()) },
		"sideways": func(t float64) vg.Point { return pt(30+2*random.NormFloat64(), 5+50*t) },
		"spiral":   func(t float64) vg.Point { return pt(30+25*t*math.Cos(20*t), 30+25*t*math.Sin(20*t)) },
	} {
		points := series(20_000, at)
		points[7000] = pt(58, 58)
		thinned, full := New(60, 60), New(60, 60)
		thinned.Polyline(points)
		every := &shape{path: new(path), pen: pen{color: straight(color.Black), width: grid, round: true}}
		every.path.addLines(snapAll(points), false)
		full.add(every)
		if n := weight(thinned.items[0]); n > len(points)/5 {
			t.Errorf("%s: %d points are left", name, n)
		}
		// No edge may move by more than a strip, which is a fifth of a block.
		if d := difference(pixels(thinned, 288), pixels(full, 288), 4); d > 0.2 {
			t.Errorf("%s: the pictures differ by %.3f", name, d)
		}
	}
}

func TestJaggedBandFillsItsEnvelope(t *testing.T) {
	for _, sign := range []float64{1, -1} { // clockwise, then anticlockwise
		random := rand.New(rand.NewPCG(7, 8))
		band, envelope := New(60, 60), New(60, 60)
		band.Polygon(append(
			series(100_000, func(t float64) vg.Point { return pt(10+40*t, 30+sign*(20-15*random.Float64())) }),
			series(100_000, func(t float64) vg.Point { return pt(50-40*t, 30-sign*(20-15*random.Float64())) })...))
		envelope.Fill(rect(10, 10, 50, 50).Path())
		if d := difference(pixels(band, 288), pixels(envelope, 288), 4); d > 0.2 || weight(band.items[0]) > 1000 {
			t.Errorf("%d points are left, and the pictures differ by %.3f", weight(band.items[0]), d)
		}
	}
}

func TestGapsDotsAndFarPoints(t *testing.T) {
	p := New(40, 20)
	p.SetLineWidth(4)
	p.Polyline([]vg.Point{pt(-1e300, 10), pt(10, 10), pt(15, math.NaN()), pt(20, 10), pt(math.Inf(1), 10), pt(30, 10), pt(1e18, 10)})
	img := pixels(p, 72)
	for x, want := range map[int]uint8{0: 0, 9: 0, 14: 0xff, 20: 0, 26: 0xff, 30: 0, 39: 0} {
		if got := straight(img.At(x, 10)).R; got != want {
			t.Errorf("at x = %d the level is %d, want %d", x, got, want)
		}
	}
}
