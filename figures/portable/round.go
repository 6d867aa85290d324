package portable

import (
	"math"
	"strconv"
)

// exactPowers is the greatest power of ten that a float64 holds exactly.
const exactPowers = 22

// Pow10 returns the float64 nearest to 10ⁿ, which math.Pow10 misses for some large and small n.
func Pow10(n int) float64 {
	if -exactPowers <= n && n <= exactPowers {
		return shift(1, n)
	}
	x, _ := strconv.ParseFloat("1e"+strconv.Itoa(n), 64) // out of range it is +Inf, as it should be
	return x
}

// Round returns x rounded to a number of significant digits, at least one: the number that strconv would print
// at that precision. Where that is too large for a float64, it returns x.
func Round(x float64, digits int) float64 {
	if x == 0 || !Finite(x) || digits >= 17 {
		return x
	}
	digits = max(digits, 1)
	// 78913/2¹⁸ is log₁₀ 2, so this is the decimal exponent of x, or one less.
	exponent := (int(math.Float64bits(x)>>52&0x7ff) - 1023) * 78913 >> 18
	if k := digits - 1 - exponent; digits <= 15 && -exactPowers < k && k <= exactPowers {
		y := shift(x, k)
		if math.Abs(y) > math.Pow10(digits) {
			k--
			y = shift(x, k)
		}
		// The shift rounds once, so it can land on a half but never cross one.
		if whole := math.RoundToEven(y); math.Abs(y-whole) != 0.5 {
			return shift(whole, -k)
		}
	}
	var buffer [32]byte
	y, err := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], x, 'e', digits-1, 64)), 64)
	if err != nil {
		return x
	}
	return y
}

// shift returns x × 10ᵏ, correctly rounded, for |k| ≤ exactPowers.
func shift(x float64, k int) float64 {
	if k < 0 {
		return x / math.Pow10(-k)
	}
	return float64(x * math.Pow10(k))
}
