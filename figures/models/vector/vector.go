// Package vector holds the two kernels in which the models' linear algebra spends its time.
//
// They stand in for gonum's, which order a sum by CPU and by alignment, and fuse products with it on some CPUs;
// an ill-conditioned problem magnifies that into the published digits. What gonum does with one rounding
// for each element, such as floats.Scale and floats.Add, is the same everywhere, and is used as it is.
package vector

// Dot returns x·y, summed in a fixed order. y must be at least as long as x.
func Dot(x, y []float64) float64 {
	var a, b, c, d float64 // four sums, so that no addition waits for the one before
	y = y[:len(x)]
	i := 0
	for ; i < len(x)-3; i += 4 {
		x, y := x[i:i+4:i+4], y[i:i+4:i+4]
		a += float64(x[0] * y[0])
		b += float64(x[1] * y[1])
		c += float64(x[2] * y[2])
		d += float64(x[3] * y[3])
	}
	for ; i < len(x); i++ {
		a += float64(x[i] * y[i])
	}
	return (a + b) + (c + d)
}

// AddScaled adds a·x to y, which must be at least as long as x.
func AddScaled(y []float64, a float64, x []float64) {
	y = y[:len(x)]
	i := 0
	for ; i < len(x)-3; i += 4 {
		y[i] += float64(a * x[i])
		y[i+1] += float64(a * x[i+1])
		y[i+2] += float64(a * x[i+2])
		y[i+3] += float64(a * x[i+3])
	}
	for ; i < len(x); i++ {
		y[i] += float64(a * x[i])
	}
}
