package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/refig/refig/figures/typeset"
)

var (
	blue   = color.NRGBA{R: 0x00, G: 0x72, B: 0xb2, A: 0xff}
	orange = color.NRGBA{R: 0xd5, G: 0x5e, B: 0x00, A: 0xff}
	haze   = color.NRGBA{R: 0x00, G: 0x9e, B: 0x73, A: 0x50}

	stamped = Meta{Title: "Specimen γ", Description: "A little of everything.", Sidecars: []Stamp{
		{"data/specimen.a.csv", strings.Repeat("a1", 32)}, {"data/specimen.b.csv", strings.Repeat("b2", 32)},
	}}
)

func pt(x, y float64) vg.Point { return vg.Point{X: vg.Length(x), Y: vg.Length(y)} }

func rect(x0, y0, x1, y1 float64) vg.Rectangle { return vg.Rectangle{Min: pt(x0, y0), Max: pt(x1, y1)} }

func circle(radius vg.Length) (p vg.Path) {
	p.Arc(vg.Point{}, radius, 0, 2*math.Pi)
	p.Close()
	return p
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func set(text string) *typeset.Block {
	return must(must(typeset.New(typeset.Options{})).Set(text, typeset.Style{Size: 9}))
}

func series(n int, at func(t float64) vg.Point) []vg.Point {
	points := make([]vg.Point, n)
	for i := range points {
		points[i] = at(float64(i) / float64(n-1))
	}
	return points
}

func gradient(width, height int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{R: uint8(200 * x / width), G: uint8(200 * y / height), B: uint8(90 + 60*((x+y)%2)), A: 0xff})
		}
	}
	return img
}

// pixels draws p as a PNG and reads it back.
func pixels(p *Picture, dpi float64) image.Image {
	return must(png.Decode(bytes.NewReader(must(p.Encode("png", Meta{DPI: dpi})))))
}

// marks uses each thing that a Picture can draw, but for text.
func marks() *Picture {
	p, random := New(288, 216), rand.New(rand.NewPCG(1, 2))
	frame := rect(24, 24, 168, 132)
	p.Clip(frame, func() {
		p.Group("cloud", func() {
			cloud := series(12_000, func(float64) vg.Point { return pt(140+12*random.NormFloat64(), 45+10*random.NormFloat64()) })
			p.Markers(Marker{Shape: circle(0.8), Fill: haze}, cloud, nil)
		})
		p.SetColor(haze)
		p.Polygon([]vg.Point{pt(0, 60), pt(90, 70), pt(1e12, 1e11), pt(90, 100), pt(0, 90)})
		p.SetColor(blue)
		p.Polyline(series(5000, func(t float64) vg.Point { return pt(20+160*t, 90+50*t*math.Sin(20*t)) }))
		p.SetColor(orange)
		p.SetLineDash([]vg.Length{4, 2, 1}, 1)
		p.Polyline([]vg.Point{pt(24, 30), pt(60, 70), pt(80, 30), pt(math.NaN(), 0), pt(90, 40), pt(0, math.Inf(1)), pt(100, 30), pt(1e300, 2e300)})
		p.SetLineDash(nil, 0)
	})
	p.SetColor(color.Black)
	p.Stroke(frame.Path())
	p.Markers(Marker{Shape: circle(3), Fill: haze, Stroke: blue, LineWidth: 0.8}, series(20, func(t float64) vg.Point { return pt(30+130*t, 142) }), nil)
	p.Markers(Marker{Shape: rect(-3, -3, 3, 3).Path(), Fill: haze}, []vg.Point{pt(30, 154), pt(40, 154), pt(50, 154)}, []color.Color{orange, nil, haze})

	p.Cells(rect(180, 24, 228, 72), gradient(6, 6))
	for i, size := range []int{5, 5, 60} { // two of one width, which fpdf would order at random
		holed := gradient(size, size)
		holed.SetNRGBA(i, 1, color.NRGBA{})
		p.Cells(rect(180+54*float64(i%2), 78+54*float64(i/2), 228+54*float64(i%2), 126+54*float64(i/2)), holed)
	}
	p.Cells(rect(240, 24, 252, 72), gradient(1, 256))
	return p
}

// specimen adds text and transforms to marks.
func specimen() *Picture {
	p := marks()
	p.Text(set(`Training examples $n$, AVATAR office {nb} (Привет)`), pt(24, 10), 0)
	p.Text(set(`Test error $\gamma$`), pt(16, 50), math.Pi/2)
	p.SetColor(orange)
	p.Text(set(`$\mathbb{E}\left[\frac{\hat\beta^2}{\sqrt{n}}\right] \le 10^{-3}$`), pt(24, 190), 0)
	p.Push()
	p.Translate(pt(130, 180))
	p.Rotate(0.4)
	p.Scale(1.5, 1.5)
	p.SetLineWidth(3)
	p.Stroke(vg.Path{{Pos: pt(-10, 0)}, {Type: vg.LineComp, Pos: pt(0, 12)}, {Type: vg.CurveComp, Control: []vg.Point{pt(2, -10)}, Pos: pt(20, 0)}})
	p.Text(set("turned"), pt(-10, -14), 0)
	p.Pop()
	return p
}

// difference returns the largest difference, from 0 to 1, between the mean colours of matching blocks of pixels.
func difference(a, b image.Image, block int) (worst float64) {
	size := a.Bounds().Size()
	for top := 0; top+block <= size.Y; top += block {
		for left := 0; left+block <= size.X; left += block {
			var sum [3]int
			for i := range block * block {
				p, q := straight(a.At(left+i%block, top+i/block)), straight(b.At(left+i%block, top+i/block))
				sum = [3]int{sum[0] + int(p.R) - int(q.R), sum[1] + int(p.G) - int(q.G), sum[2] + int(p.B) - int(q.B)}
			}
			worst = max(worst, float64(max(abs(sum[0]), abs(sum[1]), abs(sum[2])))/float64(0xff*block*block))
		}
	}
	return worst
}

func TestGonumPlotDrawsAsOnItsOwnCanvas(t *testing.T) {
	t.Parallel()
	chart := plot.New()
	chart.Title.Text, chart.Y.Label.Text = "A plot of waves", "Height"
	line, points, err := plotter.NewLinePoints(plotter.XYs{{X: 0, Y: 1}, {X: 1, Y: 3}, {X: 2, Y: 2}})
	if err != nil {
		t.Fatal(err)
	}
	chart.Add(line, points)
	ours, theirs := New(144, 144), vgimg.NewWith(vgimg.UseWH(144, 144), vgimg.UseDPI(288))
	chart.Draw(draw.New(ours))
	chart.Draw(draw.New(theirs))
	if d := difference(pixels(ours, 288), theirs.Image(), 16); d > 0.1 {
		t.Errorf("the pictures differ by %.3f", d)
	}
}

func TestAnyNumbersGiveSoundFiles(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(3, 4))
	odd := []float64{0, math.NaN(), math.Inf(1), math.Inf(-1), 1e-300, 1e7, -1e7, math.MaxFloat64, -math.MaxFloat64}
	number := func() float64 {
		if random.IntN(6) == 0 {
			return odd[random.IntN(len(odd))]
		}
		return 50*random.Float64() - 10
	}
	anywhere := func(float64) vg.Point { return pt(number(), number()) }
	word := set("word")
	for range 150 {
		p := New(30, 30)
		p.SetLineWidth(vg.Length(number()))
		p.SetLineDash([]vg.Length{vg.Length(number()), vg.Length(number())}, vg.Length(number()))
		var outline vg.Path
		outline.Arc(anywhere(0), vg.Length(number()), number(), number())
		outline.CubeTo(anywhere(0), anywhere(0), anywhere(0))
		outline.Close()
		outline.Line(anywhere(0))
		p.Clip(vg.Rectangle{Min: anywhere(0), Max: anywhere(0)}, func() {
			p.Cells(vg.Rectangle{Min: anywhere(0), Max: anywhere(0)}, gradient(random.IntN(3), 2))
			p.Markers(Marker{outline, haze, blue, vg.Length(number())}, series(random.IntN(30), anywhere), nil)
		})
		p.Polyline(series(random.IntN(9), anywhere))
		p.Polygon(series(random.IntN(9), anywhere))
		p.Scale(number(), number())
		p.Stroke(outline)
		p.Fill(outline)
		p.Text(word, anywhere(0), number())
		for _, format := range Formats {
			file := must(p.Encode(format, Meta{DPI: 72}))
			if format == "svg" && (bytes.Contains(file, []byte("NaN")) || bytes.Contains(file, []byte("Inf"))) {
				t.Fatalf("a number is not finite in\n%s", file)
			}
		}
	}
}
