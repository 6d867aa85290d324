// Package isoline traces contours through a grid by marching squares, always in the same order.
package isoline

import (
	"math"
	"slices"
)

// A Grid holds a height at each crossing of Xs and Ys, a row at a time. A cell with a NaN at a corner is a hole.
type Grid struct{ Xs, Ys, Heights []float64 }

// A Point is a place in a grid.
type Point struct{ X, Y float64 }

// An edge joins two neighbouring crossings, named by their indices in Heights, the lesser first.
type edge [2]int

// Lines returns the contours at a level. A closed one ends where it starts.
func (g Grid) Lines(level float64) [][]Point {
	// Each piece runs with the higher ground on its left, so one piece at most leaves an edge, and one enters it.
	next, entered := map[edge]edge{}, map[edge]bool{}
	var starts []edge
	n := len(g.Xs)
	for i := 0; i+n+1 < len(g.Heights); i++ {
		if i%n == n-1 {
			continue
		}
		for _, piece := range g.pieces([4]int{i, i + 1, i + n + 1, i + n}, level) {
			next[piece[0]], entered[piece[1]] = piece[1], true
			starts = append(starts, piece[0])
		}
	}
	var lines [][]Point
	for _, closed := range []bool{false, true} {
		for _, at := range starts {
			if _, ok := next[at]; !ok || entered[at] != closed {
				continue
			}
			line := []Point{g.crossing(at, level)}
			for to, ok := next[at]; ok; to, ok = next[at] {
				delete(next, at)
				line, at = append(line, g.crossing(to, level)), to
			}
			if line = slices.Compact(line); len(line) > 1 {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

// pieces returns the edges that the contour runs from and to in a cell, whose corners are given anticlockwise.
func (g Grid) pieces(corners [4]int, level float64) [][2]edge {
	var falls, rises []edge
	sum := 0.0
	for k, from := range corners {
		to := corners[(k+1)%4]
		sum += g.Heights[from]
		if high := g.Heights[from] >= level; high && g.Heights[to] < level {
			falls = append(falls, edge{min(from, to), max(from, to)})
		} else if !high && g.Heights[to] >= level {
			rises = append(rises, edge{min(from, to), max(from, to)})
		}
	}
	if math.IsNaN(sum) || len(falls) == 0 {
		return nil
	}
	// At a saddle, the mean height says whether the high corners are joined.
	if len(falls) == 2 && (sum >= 4*level) != (g.Heights[corners[0]] >= level) {
		slices.Reverse(rises)
	}
	pieces := make([][2]edge, len(falls))
	for k := range falls {
		pieces[k] = [2]edge{falls[k], rises[k]}
	}
	return pieces
}

func (g Grid) crossing(e edge, level float64) Point {
	n, t := len(g.Xs), (level-g.Heights[e[0]])/(g.Heights[e[1]]-g.Heights[e[0]])
	between := func(a, b float64) float64 { return a + float64(t*(b-a)) }
	return Point{between(g.Xs[e[0]%n], g.Xs[e[1]%n]), between(g.Ys[e[0]/n], g.Ys[e[1]/n])}
}
