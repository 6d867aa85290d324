// Package room keeps track of what a frame holds, so that text and legends can find free space.
package room

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Weight says how much it matters that ink is covered.
type Weight uint8

// The weights.
const (
	Wash   Weight = 1  // a band or a bar: text on it can still be read
	Stroke Weight = 30 // a line or a marker
)

// mostCells bounds the grid along each side, so that a poster costs no more than a page.
const mostCells = 400

// A Room is a frame, with a coarse picture of its ink and the exact boxes of its text.
type Room struct {
	frame      vg.Rectangle
	cell       vg.Length
	cols, rows int
	ink        []Weight
	dots       []uint8 // how many cells the largest marker on each cell reaches, plus one
	sums       []int32 // the summed-area table of ink; nil when out of date
	taken      []vg.Rectangle
}

// New returns an empty room.
func New(frame vg.Rectangle) *Room {
	size := frame.Size()
	r := &Room{frame: frame, cell: 1}
	for max(size.X, size.Y) > r.cell*mostCells {
		r.cell *= 2
	}
	r.cols, r.rows = int(size.X/r.cell)+1, int(size.Y/r.cell)+1
	r.ink = make([]Weight, r.cols*r.rows)
	return r
}

func (r *Room) locate(p vg.Point) (col, row int) {
	col = int(min(max((p.X-r.frame.Min.X)/r.cell, 0), vg.Length(r.cols-1)))
	row = int(min(max((p.Y-r.frame.Min.Y)/r.cell, 0), vg.Length(r.rows-1)))
	return col, row
}

func (r *Room) mark(col0, row0, col1, row1 int, w Weight) {
	r.sums = nil
	for row := row0; row <= row1; row++ {
		cells := r.ink[row*r.cols+col0 : row*r.cols+col1+1]
		for i, old := range cells {
			cells[i] = max(old, w)
		}
	}
}

// Box records a filled rectangle.
func (r *Room) Box(box vg.Rectangle, w Weight) {
	col0, row0 := r.locate(box.Min)
	col1, row1 := r.locate(box.Max)
	r.mark(col0, row0, col1, row1, w)
}

// Dots records markers of one radius.
func (r *Room) Dots(points []vg.Point, radius vg.Length) {
	if r.dots == nil {
		r.dots = make([]uint8, len(r.ink))
	}
	reach := min(int(radius/r.cell+0.5), math.MaxUint8-1)
	for _, p := range points {
		if col, row := r.locate(p); int(r.dots[row*r.cols+col]) <= reach {
			r.dots[row*r.cols+col] = uint8(reach + 1)
			r.mark(max(col-reach, 0), max(row-reach, 0), min(col+reach, r.cols-1), min(row+reach, r.rows-1), Stroke)
		}
	}
}

// Line records a thin line through points within the frame.
func (r *Room) Line(points []vg.Point) {
	r.walk(points, func(col, low, high int) { r.mark(col, low, col, high, Stroke) })
}

// Area records a polygon within the frame, taking each of its columns as filled from its lowest point to its highest.
func (r *Room) Area(outline []vg.Point) {
	if len(outline) == 0 {
		return
	}
	lows, highs := slices.Repeat([]int{r.rows}, r.cols), make([]int, r.cols)
	widen := func(col, low, high int) { lows[col], highs[col] = min(lows[col], low), max(highs[col], high) }
	r.walk(outline, widen)
	r.walk([]vg.Point{outline[len(outline)-1], outline[0]}, widen)
	for col, low := range lows {
		r.mark(col, low, col, highs[col], Wash)
	}
}

// walk visits the runs of cells, a column at a time, that a line passes through.
func (r *Room) walk(points []vg.Point, visit func(col, low, high int)) {
	if len(points) == 0 {
		return
	}
	col, row := r.locate(points[0])
	low, high := row, row
	for _, p := range points[1:] {
		toCol, toRow := r.locate(p)
		from, steps := row, max(toCol-col, col-toCol)
		for i := range steps {
			row = from + (toRow-from)*(2*i+1)/(2*steps)
			visit(col, min(low, row), max(high, row))
			col += (toCol - col) / (steps - i)
			low, high = row, row
		}
		row = toRow
		low, high = min(low, row), max(high, row)
	}
	visit(col, low, high)
}

// Ink returns the total weight of the ink under a box.
func (r *Room) Ink(box vg.Rectangle) int {
	stride := r.cols + 1
	if r.sums == nil {
		r.sums = make([]int32, stride*(r.rows+1))
		for row := range r.rows {
			var run int32
			for col, w := range r.ink[row*r.cols : (row+1)*r.cols] {
				run += int32(w)
				r.sums[(row+1)*stride+col+1] = r.sums[row*stride+col+1] + run
			}
		}
	}
	col0, row0 := r.locate(box.Min)
	col1, row1 := r.locate(box.Max)
	sum := r.sums[(row1+1)*stride+col1+1] - r.sums[row0*stride+col1+1] - r.sums[(row1+1)*stride+col0] + r.sums[row0*stride+col0]
	return int(sum) * int(r.cell*r.cell)
}

// Take reserves a box for text.
func (r *Room) Take(box vg.Rectangle) { r.taken = append(r.taken, box) }

// Open reports whether a box lies within the frame and clear of all that is taken.
func (r *Room) Open(box vg.Rectangle) bool {
	return Within(box, r.frame) && !slices.ContainsFunc(r.taken, func(t vg.Rectangle) bool { return Overlap(t, box) })
}

// Within reports whether inner lies wholly inside outer.
func Within(inner, outer vg.Rectangle) bool {
	return inner.Min.X >= outer.Min.X && inner.Max.X <= outer.Max.X && inner.Min.Y >= outer.Min.Y && inner.Max.Y <= outer.Max.Y
}

// Overlap reports whether two boxes share more than an edge.
func Overlap(a, b vg.Rectangle) bool {
	return a.Min.X < b.Max.X && b.Min.X < a.Max.X && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

// Grow returns a box with a margin on every side.
func Grow(box vg.Rectangle, by vg.Length) vg.Rectangle {
	margin := vg.Point{X: by, Y: by}
	return vg.Rectangle{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
}
