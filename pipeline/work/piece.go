package work

import (
	"slices"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/cache"
)

// A piece is some points that were computed together. A pack in the cache is a run of pieces.
type piece struct {
	points *table.Table // with no columns if nothing is swept
	model.Result
	starts []int // each point's first row
}

func newPiece(points *table.Table, result model.Result) *piece {
	p := &piece{points: points, Result: result, starts: make([]int, len(result.Counts)+1)}
	for i, n := range result.Counts {
		p.starts[i+1] = p.starts[i] + n
	}
	return p
}

func (p *piece) encode(e *cache.Encoder) {
	e.Table(p.points)
	e.Table(p.Rows)
	e.Int(len(p.Counts))
	for i, n := range p.Counts {
		e.Int(n)
		e.Texts(p.Notes[i])
	}
}

func decodePack(pack []byte) []*piece {
	var pieces []*piece
	for d := (cache.Decoder{Bytes: pack}); len(d.Bytes) > 0; {
		points, result := d.Table(), model.Result{Rows: d.Table(), Notes: map[int][]string{}}
		for i, n := 0, d.Int(); i < n && !d.Failed; i++ {
			result.Counts = append(result.Counts, d.Int())
			if notes := d.Texts(); notes != nil {
				result.Notes[i] = notes
			}
		}
		p := newPiece(points, result)
		if d.Failed || p.starts[len(p.Counts)] != p.Rows.Len() || len(p.Counts) != max(1, points.Len()) {
			return nil
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// A found point is one of a piece's.
type found struct {
	*piece
	index int
}

// identify returns bytes that are equal for equal points.
func identify(e *cache.Encoder, points *table.Table, row int) []byte {
	e.Bytes = e.Bytes[:0]
	for _, c := range points.Columns {
		e.Text(c.Name)
		e.Text(string(c.Type))
		e.Cell(c, row)
	}
	return e.Bytes
}

// recall fills in the points that the cache has.
func recall(c *cache.Cache, job *Job, results []found) {
	stored := map[string]found{}
	var e cache.Encoder
	for _, pack := range c.Packs(job.Family) {
		for _, p := range decodePack(pack) {
			for i := range p.Counts {
				stored[string(identify(&e, p.points, i))] = found{p, i}
			}
		}
	}
	for i := 0; i < len(results) && len(stored) > 0; i++ {
		if results[i].piece == nil {
			results[i] = stored[string(identify(&e, job.Points, i))]
		}
	}
}

// assemble returns the points' rows in the points' order, however they were divided into pieces.
func assemble(results []found) (whole Outcome, err error) {
	var parts []*table.Table
	var rows []int
	offsets, total := map[*piece]int{}, 0
	whole.Counts, whole.Notes = make([]int, len(results)), map[string]int{}
	for i, r := range results {
		offset, known := offsets[r.piece]
		if !known {
			offset, offsets[r.piece] = total, total
			parts, total = append(parts, r.Rows), total+r.Rows.Len()
		}
		whole.Counts[i] = r.Counts[r.index]
		for row := r.starts[r.index]; row < r.starts[r.index+1]; row++ {
			rows = append(rows, offset+row)
		}
		for _, note := range r.Notes[r.index] {
			whole.Notes[note]++
		}
	}
	if whole.Rows, err = table.Stack(parts...); err != nil {
		return whole, err
	}
	if len(rows) != total || !increasing(rows) {
		whole.Rows = whole.Rows.Take(rows)
	}
	return whole, nil
}

func increasing(rows []int) bool {
	return slices.IsSorted(rows) && len(slices.Compact(slices.Clone(rows))) == len(rows)
}
