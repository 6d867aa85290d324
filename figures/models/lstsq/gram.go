package lstsq

import (
	"math/bits"

	"gonum.org/v1/gonum/floats"

	"github.com/refig/refig/figures/models/vector"
)

// Batch is how many subsets [Problem.SolveEach] can share its work between.
const Batch = 8

// A gram holds the products of a problem's columns over some rows, as a packed triangle.
type gram []float64

func (p *Problem) newGram() gram { return make(gram, (p.terms+1)*(p.terms+2)/2) }

// at returns the product of columns i and j.
func (g gram) at(i, j int) float64 {
	i, j = min(i, j), max(i, j)
	return g[j*(j+1)/2+i]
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
			floats.Add(p.sums[k], partial)
			floats.Add(total, partial[:len(total)])
			return
		}
	}
}

// addRows takes the rows six at a time, which is as many as the registers hold.
func (p *Problem) addRows(g gram, rows []int) {
	for ; len(rows) >= 6; rows = rows[6:] {
		g.addSix(p.rows[rows[0]], p.rows[rows[1]], p.rows[rows[2]], p.rows[rows[3]], p.rows[rows[4]], p.rows[rows[5]])
	}
	for _, row := range rows {
		rest, x := g, p.rows[row]
		for j := range x {
			vector.AddScaled(rest, x[j], x[:j+1])
			rest = rest[j+1:]
		}
	}
}

func (g gram) addSix(a, b, c, d, e, f []float64) {
	b, c, d, e, f = b[:len(a)], c[:len(a)], d[:len(a)], e[:len(a)], f[:len(a)]
	for j := range a {
		aj, bj, cj, dj, ej, fj := a[j], b[j], c[j], d[j], e[j], f[j]
		column := g[:j+1]
		for i := range column {
			column[i] += (float64(aj*a[i]) + float64(bj*b[i])) + (float64(cj*c[i]) + float64(dj*d[i])) + (float64(ej*e[i]) + float64(fj*f[i]))
		}
		g = g[j+1:]
	}
}
