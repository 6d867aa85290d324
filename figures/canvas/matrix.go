package canvas

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A matrix maps (x, y) to (ax + cy + e, bx + dy + f).
type matrix struct{ a, b, c, d, e, f float64 }

var identity = matrix{a: 1, d: 1}

func translation(to vg.Point) matrix { return matrix{a: 1, d: 1, e: float64(to.X), f: float64(to.Y)} }

func rotation(radians float64) matrix {
	sin, cos := math.Sincos(radians)
	return matrix{a: cos, b: sin, c: -sin, d: cos}
}

func (m matrix) apply(p vg.Point) vg.Point {
	x, y := float64(p.X), float64(p.Y)
	return vg.Point{X: vg.Length(m.a*x + m.c*y + m.e), Y: vg.Length(m.b*x + m.d*y + m.f)}
}

// times returns the matrix that applies n, then m.
func (m matrix) times(n matrix) matrix {
	return matrix{
		m.a*n.a + m.c*n.b, m.b*n.a + m.d*n.b,
		m.a*n.c + m.c*n.d, m.b*n.c + m.d*n.d,
		m.a*n.e + m.c*n.f + m.e, m.b*n.e + m.d*n.f + m.f,
	}
}

// linear returns m without its translation.
func (m matrix) linear() matrix { return matrix{a: m.a, b: m.b, c: m.c, d: m.d} }

// length returns l, at m's mean scale, in grid steps.
func (m matrix) length(l vg.Length) int {
	return snap(l * vg.Length(math.Sqrt(math.Abs(m.a*m.d-m.b*m.c))))
}

// coefficients formats m's linear part.
func (m matrix) coefficients() string {
	return decimal(m.a) + " " + decimal(m.b) + " " + decimal(m.c) + " " + decimal(m.d)
}
