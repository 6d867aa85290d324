package canvas

import (
	"math"
	"slices"
)

// A pixel is sampled 8 times each way, and positions are in 256ths of a pixel.
const (
	unitsPerPixel  = 256
	unitsPerSample = 32
)

// A mask marks the samples that a shape covers, one bit each. Unlike summed
// areas, bits give the true union where a dense line crosses itself, and
// integers give the same pixels on every CPU.
type mask struct {
	clip    box         // in samples
	stride  int         // blocks in a row of pixels
	blocks  [][8]uint64 // eight pixels side by side, a word for each row of samples
	touched []extent    // for each row of pixels, the blocks that may hold a bit
	rows    extent      // the rows of pixels that may hold a bit
	edges   []int64     // scratch space for fill
}

// An extent is the range from lo up to hi. The zero value is empty.
type extent struct{ lo, hi int }

func (e *extent) include(lo, hi int) {
	if e.hi == 0 {
		e.lo = lo
	}
	e.lo, e.hi = min(e.lo, lo), max(e.hi, hi)
}

func newMask(size point) *mask {
	stride := (size.X + 7) / 8
	return &mask{clip: box{Max: size.Mul(8)}, stride: stride, blocks: make([][8]uint64, stride*size.Y), touched: make([]extent, size.Y)}
}

// sampleAt returns the first sample whose centre is at or after a position.
func sampleAt(units int) int { return (units + unitsPerSample/2 - 1) >> 5 }

// span marks a row of samples between two positions. The row is within the clip.
func (m *mask) span(row, left, right int) {
	from, to := max(sampleAt(left), m.clip.Min.X), min(sampleAt(right), m.clip.Max.X)
	if from >= to {
		return
	}
	y, first, last := row>>3, from>>6, (to-1)>>6
	m.rows.include(y, y+1)
	m.touched[y].include(first, last+1)
	blocks, bits := m.blocks[y*m.stride:], ^uint64(0)<<(from&63)
	for i := first; i < last; i++ {
		blocks[i][row&7] |= bits
		bits = ^uint64(0)
	}
	blocks[last][row&7] |= bits & (^uint64(0) >> (63 - (to-1)&63))
}

// rowsBetween returns the rows of samples within the clip from one height to another.
func (m *mask) rowsBetween(top, bottom int) (from, to int) {
	return max(sampleAt(top), m.clip.Min.Y), min(sampleAt(bottom), m.clip.Max.Y)
}

// A slope steps down an edge, one row of samples at a time.
type slope struct{ x, step int64 } // with 24 bits of fraction

func newSlope(top, bottom point, row int) slope {
	perUnit := int64(bottom.X-top.X) << 24 / int64(bottom.Y-top.Y)
	return slope{int64(top.X)<<24 + perUnit*int64(row*unitsPerSample+unitsPerSample/2-top.Y), perUnit * unitsPerSample}
}

func (s *slope) next() int {
	x := s.x
	s.x += s.step
	return int(x >> 24)
}

// fill marks the inside of the contours, by the non-zero rule.
func (m *mask) fill(contours []contour) {
	// Each crossing packs its row, position and direction, so that one sort orders them.
	crossings := m.edges[:0]
	for _, c := range contours {
		for i, top := range c.points {
			bottom, down := c.points[(i+1)%len(c.points)], int64(1)
			if top.Y > bottom.Y {
				top, bottom, down = bottom, top, 0
			}
			from, to := m.rowsBetween(top.Y, bottom.Y)
			if from >= to {
				continue
			}
			edge := newSlope(top, bottom, from)
			for row := from; row < to; row++ {
				crossings = append(crossings, int64(row)<<32|int64(min(max(edge.next(), 0), math.MaxInt32))<<1|down)
			}
		}
	}
	slices.Sort(crossings)
	winding, left := 0, 0
	for _, c := range crossings {
		x := int(uint32(c) >> 1)
		if winding == 0 {
			left = x
		}
		if winding += int(c&1)*2 - 1; winding == 0 {
			m.span(int(c>>32), left, x)
		}
	}
	m.edges = crossings
}

// convex marks a convex polygon, walking down its two sides with no sorting.
func (m *mask) convex(corners ...point) {
	n, top, lowest := len(corners), 0, corners[0].Y
	for i, c := range corners {
		if c.Y < corners[top].Y {
			top = i
		}
		lowest = max(lowest, c.Y)
	}
	row, end := m.rowsBetween(corners[top].Y, lowest)
	at, turn := [2]int{top, top}, [2]int{1, n - 1}
	var sides [2]slope
	for row < end {
		for s := range sides {
			for sampleAt(corners[at[s]].Y) <= row {
				upper := corners[at[s]]
				at[s] = (at[s] + turn[s]) % n
				if lower := corners[at[s]]; sampleAt(lower.Y) > row {
					sides[s] = newSlope(upper, lower, row)
				}
			}
		}
		for stop := min(end, sampleAt(corners[at[0]].Y), sampleAt(corners[at[1]].Y)); row < stop; row++ {
			a, b := sides[0].next(), sides[1].next()
			m.span(row, min(a, b), max(a, b))
		}
	}
}

func (m *mask) disc(centre point, radius int) {
	from, to := m.rowsBetween(centre.Y-radius, centre.Y+radius)
	for row := from; row < to; row++ {
		rise := row*unitsPerSample + unitsPerSample/2 - centre.Y
		half := int(math.Sqrt(float64(radius*radius - rise*rise)))
		m.span(row, centre.X-half, centre.X+half)
	}
}

// drain reports each pixel that has marked samples, with its coverage from 1
// to whole, and clears the mask.
func (m *mask) drain(visit func(x, y int, coverage uint64)) {
	for y := m.rows.lo; y < m.rows.hi; y++ {
		for i := m.touched[y].lo; i < m.touched[y].hi; i++ {
			block := &m.blocks[y*m.stride+i]
			var counts uint64 // a byte for each pixel
			for _, w := range block {
				w -= w >> 1 & 0x5555555555555555
				w = w&0x3333333333333333 + w>>2&0x3333333333333333
				counts += (w + w>>4) & 0x0f0f0f0f0f0f0f0f
			}
			*block = [8]uint64{}
			for x := 8 * i; counts != 0; x, counts = x+1, counts>>8 {
				if n := counts & 0xff; n != 0 {
					visit(x, y, n*(whole/64))
				}
			}
		}
		m.touched[y] = extent{}
	}
	m.rows = extent{}
}

// gaps is a summed-area table of the mask's tiles, 8 pixels square, that are not yet full.
type gaps struct {
	stride, rows int
	sums         []int32
}

func (m *mask) gaps() *gaps {
	g := &gaps{stride: m.stride + 1, rows: (len(m.touched)+7)/8 + 1}
	g.sums = make([]int32, g.stride*g.rows)
	for y := 1; y < g.rows; y++ {
		var inRow int32
		for x := 1; x < g.stride; x++ {
			if !m.full(x-1, y-1) {
				inRow++
			}
			g.sums[y*g.stride+x] = g.sums[(y-1)*g.stride+x] + inRow
		}
	}
	return g
}

func (m *mask) full(x, y int) bool {
	tile := box{Min: point{X: x, Y: y}, Max: point{X: x + 1, Y: y + 1}}
	tile = box{Min: tile.Min.Mul(64), Max: tile.Max.Mul(64)}.Intersect(m.clip)
	wanted := (uint64(1)<<tile.Dx() - 1) << (tile.Min.X & 63)
	for row := tile.Min.Y; row < tile.Max.Y; row++ {
		if m.blocks[row>>3*m.stride+x][row&7]&wanted != wanted {
			return false
		}
	}
	return true
}

// near reports whether a gap may lie within reach of the segment from a to b.
func (g *gaps) near(a, b point, reach int) bool {
	tile := func(units, extra, limit int) int { return min(max(units>>11+extra, 0), limit-1) }
	left, right := tile(min(a.X, b.X)-reach, 0, g.stride), tile(max(a.X, b.X)+reach, 1, g.stride)
	top, bottom := g.stride*tile(min(a.Y, b.Y)-reach, 0, g.rows), g.stride*tile(max(a.Y, b.Y)+reach, 1, g.rows)
	return g.sums[bottom+right]-g.sums[bottom+left]-g.sums[top+right]+g.sums[top+left] > 0
}
