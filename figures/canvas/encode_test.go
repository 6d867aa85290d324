package canvas

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"sync"
	"testing"

	"gonum.org/v1/plot/vg"
)

// lineFigure is about as much as a figure with three series holds, with maths.
func lineFigure() *Picture {
	p := New(234, 160)
	for i := range 12 {
		p.Text(set(fmt.Sprintf("$10^{%d}$", i-6)), pt(20*float64(i), 20), 0)
		p.Stroke(rect(20*float64(i), 30, 20*float64(i), 33).Path())
	}
	p.Text(set(`Training examples $n$`), pt(80, 5), 0)
	p.Text(set(`Test error $\mathbb{E}[\ell(\gamma)]$`), pt(10, 50), math.Pi/2)
	for i := range 3 {
		p.Polyline(series(240, func(t float64) vg.Point { return pt(20+200*t, 90+50*math.Sin(5*t+float64(i))) }))
	}
	return p
}

func BenchmarkLineFigure(b *testing.B) {
	for _, format := range Formats {
		b.Run(format, func(b *testing.B) {
			for b.Loop() {
				must(lineFigure().Encode(format, stamped))
			}
		})
	}
}

func TestEncodeIsRepeatableAndConcurrent(t *testing.T) {
	t.Parallel()
	p, other := specimen(), specimen()
	var all sync.WaitGroup
	for _, format := range Formats {
		want := sha256.Sum256(must(other.Encode(format, stamped)))
		for range 3 {
			all.Go(func() {
				if sha256.Sum256(must(p.Encode(format, stamped))) != want {
					t.Errorf("%s differs between runs", format)
				}
			})
		}
	}
	all.Wait()
}

func TestEncodeRefuses(t *testing.T) {
	drawn := func(draw func(*Picture)) *Picture {
		p := New(100, 100)
		draw(p)
		return p
	}
	for _, c := range []struct {
		picture *Picture
		format  string
		dpi     float64
		want    string
	}{
		{New(100, 100), "eps", 0, `unknown format "eps"`},
		{New(0, 100), "svg", 0, "each side"},
		{New(100, vg.Length(math.NaN())), "pdf", 0, "each side"},
		{New(100, 1e9), "pdf", 0, "each side"},
		{New(100, 100), "png", 1e5, "lower the dpi"},
		{New(100, 100), "png", math.Inf(1), "lower the dpi"},
		{New(100, 100), "png", -3, "raise the dpi"},
		{New(100, 100), "png", math.NaN(), "raise the dpi"},
		{drawn((*Picture).Pop), "svg", 0, "no matching Push"},
		{drawn(func(p *Picture) { p.Rotate(1); p.Cells(rect(0, 0, 9, 9), gradient(2, 2)) }), "svg", 0, "cannot be rotated"},
	} {
		if _, err := c.picture.Encode(c.format, Meta{DPI: c.dpi}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
