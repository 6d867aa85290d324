package isoline

import (
	"math"
	"testing"
)

func TestACircleIsOneClosedLine(t *testing.T) {
	var g Grid
	for i := range 41 {
		g.Xs, g.Ys = append(g.Xs, float64(i-20)/10), append(g.Ys, float64(i-20)/10)
	}
	for i := range 41 * 41 {
		g.Heights = append(g.Heights, math.Hypot(g.Xs[i%41], g.Ys[i/41]))
	}
	lines := g.Lines(1.25)
	if len(lines) != 1 || lines[0][0] != lines[0][len(lines[0])-1] {
		t.Fatalf("got %d lines: %v", len(lines), lines)
	}
	for _, p := range lines[0] {
		if r := math.Hypot(p.X, p.Y); math.Abs(r-1.25) > 0.002 {
			t.Errorf("%v is at radius %g", p, r)
		}
	}
	g.Heights[20*41+32] = math.NaN()
	if lines = g.Lines(1.25); len(lines) != 1 || lines[0][0] == lines[0][len(lines[0])-1] {
		t.Errorf("a hole should open the line: %v", lines)
	}
}

// The contours of a saddle cut off the two corners that lie on the other side of the level from its middle.
func TestSaddles(t *testing.T) {
	for _, heights := range [][]float64{{1, 0, 0, 1}, {0, 1, 1, 0}} {
		for _, level := range []float64{0.25, 0.75} {
			lines := Grid{Xs: []float64{0, 1}, Ys: []float64{0, 1}, Heights: heights}.Lines(level)
			for _, line := range lines {
				if length := math.Hypot(line[0].X-line[1].X, line[0].Y-line[1].Y); len(lines) != 2 || length > 0.36 {
					t.Errorf("%v at %g: %v", heights, level, lines)
				}
			}
		}
	}
}
