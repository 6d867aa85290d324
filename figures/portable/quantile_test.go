package portable

import (
	"math"
	"slices"
	"testing"
)

func TestQuantilesMatchNumPy(t *testing.T) {
	got := Quantiles([]float64{4, 1, 3, 2}, 0.5, 0, 1, 0.25, 0.9)
	if want := []float64{2.5, 1, 4, 1.75, 3.7}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestQuantileOfOddInput(t *testing.T) {
	nan, inf := math.NaN(), math.Inf(1)
	for _, c := range []struct {
		values  []float64
		p, want float64
	}{
		{nil, 0.5, nan}, {[]float64{1, nan}, 0, nan}, {[]float64{1}, 1.1, nan}, {[]float64{1}, nan, nan},
		{[]float64{-1e308, 1e308}, 0.5, 0}, {[]float64{1, 2, inf}, 0.5, 2}, {[]float64{1, inf}, 0.5, inf},
		{slices.Repeat([]float64{inf}, 50), 0.3, inf},
	} {
		if got := Quantile(c.values, c.p); ulps(got, c.want) != 0 {
			t.Errorf("Quantile(%v, %v) = %v, want %v", c.values, c.p, got, c.want)
		}
	}
}

type pattern struct {
	name string
	at   func(i, n int) int
}

func patterns() []pattern {
	r := stream()
	return []pattern{
		{"random", func(int, int) int { return r.IntN(1 << 30) }},
		{"sorted", func(i, _ int) int { return i }},
		{"reversed", func(i, _ int) int { return -i }},
		{"constant", func(int, int) int { return 0 }},
		{"ties", func(int, int) int { return r.IntN(3) - 1 }},
		{"peak", func(i, n int) int { return min(i, n-i) }},
	}
}

func (p pattern) values(n int) []float64 {
	values := make([]float64, n)
	for i := range values {
		values[i] = float64(p.at(i, n))
	}
	return values
}

func TestQuantilesAgreeWithSorting(t *testing.T) {
	ps := []float64{0.75, 0, 0.125, 0.5, 0.5, 1}
	for _, pattern := range patterns() {
		for _, n := range []int{1, 2, 12, 13, 14, 100, 1001, 200_000} {
			values := pattern.values(n)
			sorted := slices.Sorted(slices.Values(values))
			for i, got := range Quantiles(values, ps...) {
				k, part := math.Modf(ps[i] * float64(n-1))
				if want := sorted[int(k)]*(1-part) + sorted[min(int(k)+1, n-1)]*part; got != want {
					t.Errorf("%s, n = %d, p = %v: got %v, want %v", pattern.name, n, ps[i], got, want)
				}
			}
			if slices.Sort(values); !slices.Equal(values, sorted) {
				t.Errorf("%s, n = %d: values were lost", pattern.name, n)
			}
		}
	}
}

func BenchmarkQuartilesOfAMillion(b *testing.B) {
	for _, pattern := range patterns() {
		values := pattern.values(1e6)
		b.Run(pattern.name, func(b *testing.B) {
			for b.Loop() {
				Quantiles(slices.Clone(values), 0.25, 0.5, 0.75)
			}
		})
	}
}
