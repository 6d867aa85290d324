package lstsq

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/refig/refig/figures/models/vector"
)

// roundOff is the relative size below which a difference between columns, or a residual, is taken as none.
const roundOff = 1e-13

// negligible reports whether a column depends on others, given what is left of it after their best combination,
// its own size, and the bulk of that combination. If much of it is left, the bulk is great only because the
// others nearly depend on each other.
func negligible(left, size, bulk float64) bool { return left <= min(roundOff*bulk, 1e-7*size) }

// A qr is Householder's factorisation X = QR, grown a column at a time.
type qr struct {
	r       triangle
	mirrors [][]float64 // Q is the product of I − vvᵀ; the k-th v starts at row k
	sizes   []float64
}

// add appends a column, which it overwrites and keeps. size is the norm against which the column's round-off is judged.
// If the column depends on the earlier ones, add leaves it out, and returns false and its coordinates in Q.
func (q *qr) add(column []float64, size float64) (coordinates []float64, independent bool) {
	q.rotate(column)
	k := len(q.r)
	top, v := column[:k], column[k:]
	length := norm(v)
	// The second test only saves working out the bulk.
	if length == 0 || negligible(length, size, math.Inf(1)) && negligible(length, size, size+q.bulk(q.r.combination(top))) {
		return top, false
	}
	diagonal := -math.Copysign(length, v[0])
	scale := 1 / math.Sqrt(length*(length+math.Abs(v[0])))
	v[0] -= diagonal
	floats.Scale(scale, v)
	q.r = append(q.r, append(slices.Clone(top), diagonal))
	q.mirrors, q.sizes = append(q.mirrors, v), append(q.sizes, size)
	return nil, true
}

// bulk returns Σ|wⱼ|·‖xⱼ‖, to which the round-off in Xw is proportional.
func (q *qr) bulk(weights []float64) (sum float64) {
	for j, w := range weights {
		sum += float64(math.Abs(w) * q.sizes[j])
	}
	return sum
}

// rotate overwrites x with Qᵀx.
func (q *qr) rotate(x []float64) {
	for k, v := range q.mirrors {
		vector.AddScaled(x[k:], -Dot(v, x[k:]), v)
	}
}

// rotateBack overwrites x with Qx.
func (q *qr) rotateBack(x []float64) {
	for k, v := range slices.Backward(q.mirrors) {
		vector.AddScaled(x[k:], -Dot(v, x[k:]), v)
	}
}

// shortest returns the w that minimises ‖Tw − c‖² + penalty·‖w‖², and the shortest such w if the penalty is 0.
// T comes by rows, which are independent; they are overwritten, and so is c.
//
// That w is the head of the shortest solution of [T √penalty·I]·z = c.
func shortest(rows [][]float64, c []float64, penalty float64, width int) []float64 {
	var q qr
	length := width
	if penalty > 0 {
		length += len(rows)
	}
	for i, row := range rows {
		row = append(row, make([]float64, length-width)...)
		if penalty > 0 {
			row[width+i] = math.Sqrt(penalty)
		}
		q.add(row, 0)
	}
	z := make([]float64, length)
	q.r.solveTransposed(z[:copy(z, c[:len(q.r)])])
	q.rotateBack(z)
	return z[:width]
}
