package portable

import (
	"math"
	"strconv"
	"testing"
)

func TestRoundAgreesWithStrconv(t *testing.T) {
	r := stream()
	for i := range 300_000 {
		digits := 1 + r.IntN(17)
		x := sample(r, -100, 130)
		switch i % 4 {
		case 0: // a tie in decimal, which binary misses to one side or the other
			x, _ = strconv.ParseFloat(strconv.FormatInt(r.Int64N(int64(Pow10(digits))), 10)+"5e"+strconv.Itoa(r.IntN(50)-35), 64)
		case 1: // beside a power of ten
			x = math.Float64frombits(math.Float64bits(Pow10(r.IntN(60)-30)) + r.Uint64N(41) - 20)
		case 2:
			x = sample(r, -1074, 1020)
		}
		want, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
		if got := Round(x, digits); got != want {
			t.Fatalf("Round(%v, %d) = %v, want %v", x, digits, got, want)
		}
	}
}

func TestRoundKeepsWhatItCannotRound(t *testing.T) {
	for _, x := range append([]float64{math.MaxFloat64}, specials...) {
		if got := Round(x, 2); ulps(got, x) != 0 {
			t.Errorf("Round(%v, 2) = %v", x, got)
		}
	}
}

func TestPow10(t *testing.T) {
	for n, want := range map[int]float64{0: 1, -5: 1e-5, 23: 1e23, -107: 1e-107, 308: 1e308, 309: math.Inf(1), -400: 0} {
		if got := Pow10(n); got != want {
			t.Errorf("Pow10(%d) = %v", n, got)
		}
	}
}
