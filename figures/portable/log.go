package portable

import "math"

// Log returns the natural logarithm of x.
func Log(x float64) float64 {
	if !positive(x) {
		return math.Log(x)
	}
	// log(1+f) = 2 atanh s = 2s + 2s³/3 + …, where s = f/(2+f), and so 2s = f − sf.
	k, f := reduceLog(x)
	s := f / (2 + f)
	z := float64(s * s)
	rest := float64(s * (f - float64(z*(2./3+float64(z*atanhTail(z))))))
	return float64(k*ln2Hi) + (f - (rest - float64(k*ln2Lo)))
}

// Log1p returns log(1 + x), accurately even where x is near zero.
func Log1p(x float64) float64 {
	u := exactSum(1, x)
	switch {
	case u.hi == 1:
		return x
	case !positive(u.hi):
		return math.Log(u.hi)
	}
	return Log(u.hi) + u.lo/u.hi
}

// Log2 returns the binary logarithm of x. It is exact at powers of two.
func Log2(x float64) float64 {
	const hi = 0x1.71547652b82fep0
	return scaledLog(x, wide{hi, math.Log2E - hi})
}

// Log10 returns the decimal logarithm of x. It is exact at powers of ten.
func Log10(x float64) float64 {
	const hi = 0x1.bcb7b1526e50ep-2
	return scaledLog(x, wide{hi, math.Log10E - hi})
}

func scaledLog(x float64, factor wide) float64 {
	if !positive(x) {
		return math.Log(x)
	}
	return logWide(x).times(factor).rounded()
}

// logWide returns log x to about 64 bits, which Pow needs because it magnifies the error.
func logWide(x float64) wide {
	const twoThirdsHi = 0x1.5555555555555p-1
	k, f := reduceLog(x)
	s := quotient(f, exactSum(2, f))
	z := s.times(s)
	series := exactSum(twoThirdsHi, float64(z.hi*atanhTail(z.hi)))
	series.lo += 2./3 - twoThirdsHi
	return s.times(z.times(series).plus(wide{hi: 2})).plus(wide{float64(k * ln2Hi), float64(k * ln2Lo)})
}

// atanhTail returns 2/5 + 2z/7 + 2z²/9 + …, for z < 0.03. It is written out because log axes spend their time here.
func atanhTail(z float64) float64 {
	z2 := float64(z * z)
	z4 := float64(z2 * z2)
	a := (2./5 + float64(2./7*z)) + float64(z2*(2./9+float64(2./11*z)))
	b := (2./13 + float64(2./15*z)) + float64(z2*(2./17+float64(2./19*z)))
	c := 2./21 + float64(2./23*z)
	return a + float64(z4*(b+float64(z4*c)))
}

// reduceLog writes x as 2ᵏ(1 + f), with 1 + f between √½ and √2.
func reduceLog(x float64) (k, f float64) {
	if x < 0x1p-1022 {
		x, k = x*0x1p54, -54
	}
	bits := int64(math.Float64bits(x))
	e := (bits - int64(math.Float64bits(math.Sqrt2/2))) >> 52
	return k + float64(e), math.Float64frombits(uint64(bits-e<<52)) - 1
}

// positive reports whether x has a finite logarithm.
func positive(x float64) bool { return x > 0 && x <= math.MaxFloat64 }
