package random

import "testing"

func TestGammaFollowsNumPy(t *testing.T) {
	checkRun(t, func(s *Stream) float64 { return s.Gamma(0.3) }, 0.10724953970208675, 0.2500122261105389, 60146.38806404522)
	for _, c := range []struct{ df, first, last, sum float64 }{
		{1, 0.5242134925172599, 0.014388450318543503, 200214.67068528722},
		{2, 2.1460580527450777, 0.3963082175487773, 398298.0428878162},
		{3, 3.1623299118042008, 2.141987028951612, 597408.451915168},
		{49999, 50107.694467248715, 49969.371746939905, 9999533051.032074},
	} {
		checkRun(t, func(s *Stream) float64 { return s.ChiSquare(c.df) }, c.first, c.last, c.sum)
	}
}

func TestChiSquareOfNoDegreesIsZeroAndDrawsNothing(t *testing.T) {
	s := New(1)
	if s.ChiSquare(0) != 0 || *s != *New(1) {
		t.Error("χ²₀ is not 0, or it moved the stream")
	}
}

func BenchmarkChiSquare(b *testing.B) {
	s := New(1)
	for b.Loop() {
		s.ChiSquare(1000)
	}
}
