package lstsq

import "math/bits"

const (
	tile  = 3  // a tile × tile block of sums fits in the registers
	chunk = 64 // so many rows at a time stay in the nearest cache

	// Batch is how many subsets [Problem.SolveEach] can share its work between.
	Batch = 8
)

// A gram holds the products of a problem's columns over some rows, by tiles of the upper triangle.
type gram []float64

func (p *Problem) newGram() gram {
	count := len(p.panels)
	return make(gram, count*(count+1)/2*tile*tile)
}

// at returns the product of columns i and j.
func (g gram) at(i, j int) float64 {
	i, j = min(i, j), max(i, j)
	a, b := j/tile, i/tile
	return g[((a*(a+1)/2+b)*tile+j%tile)*tile+i%tile]
}

// batchSize returns how many subsets of n rows to take at once: few enough that the rows outnumber
// the patterns of membership, and that the Gram matrices fit in about 64 MB.
func (p *Problem) batchSize(n int) int {
	return max(1, min(Batch, bits.Len(uint(n/4)), 8<<20/(p.terms*p.terms)))
}

// grams returns the Gram matrix of each of a batch of subsets, valid until the next call.
//
// Subsets overlap, so it sorts the rows by which subsets they are in, and multiplies each row out only once.
// Nothing is subtracted, so an outlier in one subset costs the others no digits.
func (p *Problem) grams(subsets [][]int) []gram {
	for len(p.sums) < len(subsets) {
		p.sums, p.partials = append(p.sums, p.newGram()), append(p.partials, p.newGram())
	}
	clear(p.patterns)
	for k, rows := range subsets {
		clear(p.sums[k])
		for _, row := range rows {
			p.patterns[row] |= 1 << k
		}
	}
	cells := p.cells[:1<<len(subsets)]
	for pattern := range cells {
		cells[pattern] = cells[pattern][:0]
	}
	for row, pattern := range p.patterns {
		if pattern != 0 {
			cells[pattern] = append(cells[pattern], row)
		}
	}
	p.addCells(nil, cells)
	return p.sums[:len(subsets)]
}

// addCells adds the rows of 2ᵏ cells to total, unless that is nil, and to those of the first k subsets that hold them.
func (p *Problem) addCells(total gram, cells [][]int) {
	if len(cells) == 1 {
		p.addRows(total, cells[0])
		return
	}
	half := len(cells) / 2
	k := bits.TrailingZeros(uint(half))
	p.addCells(total, cells[:half])
	for _, rows := range cells[half:] {
		if len(rows) > 0 {
			partial := p.partials[k]
			clear(partial)
			p.addCells(partial, cells[half:])
			AddScaled(p.sums[k], 1, partial)
			AddScaled(total, 1, partial[:len(total)])
			return
		}
	}
}

func (p *Problem) addRows(g gram, rows []int) {
	panels := p.panels
	for ; len(rows) > 0; rows = rows[min(chunk, len(rows)):] {
		count := min(chunk, len(rows))
		for i, row := range rows[:count] {
			x := p.rows[row]
			for k := range panels {
				panels[k][i] = [tile]float64(x[k*tile:])
			}
		}
		rest := g
		for j := range panels {
			for i := range j + 1 {
				addProducts((*[tile * tile]float64)(rest), panels[j][:count], panels[i][:count])
				rest = rest[tile*tile:]
			}
		}
	}
}

// addProducts adds aᵀb to s.
func addProducts(s *[tile * tile]float64, a, b [][tile]float64) {
	s0, s1, s2, s3, s4, s5, s6, s7, s8 := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], s[8]
	b = b[:len(a)]
	for i := range a {
		x, y := &a[i], &b[i]
		s0 += float64(x[0] * y[0])
		s1 += float64(x[0] * y[1])
		s2 += float64(x[0] * y[2])
		s3 += float64(x[1] * y[0])
		s4 += float64(x[1] * y[1])
		s5 += float64(x[1] * y[2])
		s6 += float64(x[2] * y[0])
		s7 += float64(x[2] * y[1])
		s8 += float64(x[2] * y[2])
	}
	s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7], s[8] = s0, s1, s2, s3, s4, s5, s6, s7, s8
}
