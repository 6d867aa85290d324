package canvas

import (
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestInkEqualsArea(t *testing.T) {
	corner := []vg.Point{pt(10, 10), pt(40, 10), pt(40, 40)}
	for name, c := range map[string]struct {
		draw func(*Picture)
		want float64
	}{
		"disc":       {func(p *Picture) { p.Translate(pt(25, 25)); p.Fill(circle(20)) }, math.Pi * 400},
		"ring":       {func(p *Picture) { p.Translate(pt(25, 25)); p.Stroke(circle(15)) }, math.Pi * 30 * 6},
		"triangle":   {func(p *Picture) { p.Polygon(corner) }, 450},
		"mitres":     {func(p *Picture) { p.Stroke(rect(10, 10, 40, 40).Path()) }, 36*36 - 24*24},
		"round join": {func(p *Picture) { p.Polyline(corner) }, 360 - 9 + math.Pi*9/4},
		"dashes":     {func(p *Picture) { p.SetLineDash([]vg.Length{4, 6}, 0); p.Polyline(corner[:2]) }, 3 * 4 * 6},
		"clip":       {func(p *Picture) { p.Clip(rect(0, 0, 25, 50), func() { p.Polygon(corner) }) }, 112.5},
		"overlap counts once": {func(p *Picture) {
			p.SetColor(color.NRGBA{A: 0x33})
			p.Polyline([]vg.Point{pt(10, 10), pt(30, 10), pt(20, 10), pt(40, 10)})
		}, 180.0 / 5},
	} {
		p := New(50, 50)
		p.SetLineWidth(6)
		c.draw(p)
		ink := 0.0
		for i, level := range pixels(p, 288).(*image.RGBA).Pix {
			if i%4 == 0 {
				ink += float64(0xff-level) / 0xff / 16
			}
		}
		if math.Abs(ink/c.want-1) > 0.005 {
			t.Errorf("%s covers %.2f, want %.2f", name, ink, c.want)
		}
	}
}

func TestStampedMarkersMatchSingleOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	points := series(1500, func(float64) vg.Point { return pt(30+10*random.NormFloat64(), 30+10*random.NormFloat64()) })
	marker := Marker{Shape: circle(1.5), Fill: haze, Stroke: orange, LineWidth: 0.5}
	together, apart := New(60, 60), New(60, 60)
	together.Clip(rect(5, 5, 50, 50), func() { together.Markers(marker, points, nil) })
	apart.Clip(rect(5, 5, 50, 50), func() {
		for i := range points {
			apart.Markers(marker, points[i:i+1], nil)
		}
	})
	if d := difference(pixels(together, 288), pixels(apart, 288), 4); d > 0.1 {
		t.Errorf("the pictures differ by %.3f", d)
	}
}

func TestSkippingHiddenSegmentsChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	points := series(3000, func(float64) vg.Point { return pt(30+8*random.NormFloat64(), 30+8*random.NormFloat64()) })
	one, many := New(60, 60), New(60, 60)
	one.Polyline(points)
	for i := range len(points) - 2 {
		many.Polyline(points[i : i+3])
	}
	// Edges that are painted twice darken a little.
	if d := difference(pixels(one, 288), pixels(many, 288), 8); d > 0.1 {
		t.Errorf("the pictures differ by %.3f", d)
	}
}

// Run with GOAMD64=v3, GODEBUG=cpu.fma=off or GOARCH=arm64, this shows that the CPU does not matter.
func TestPixelsAreTheSameOnEveryCPU(t *testing.T) {
	const want = "484b58eaa7ba27ffba1ca36665690aed9cda148d4351438bdfaaa6e9597cfc5c"
	if got := fmt.Sprintf("%x", sha256.Sum256(pixels(marks(), 200).(*image.RGBA).Pix)); got != want {
		t.Errorf("the pixels hash to %s", got)
	}
}
