package tablecsv

import (
	"math"
	"strconv"

	"github.com/refig/refig/figures/table"
)

// appendNumber appends what table.Value would. Most data has few decimals, and is spared the search for the
// shortest spelling: a decimal of at most 15 digits that reads back as x is the only one, but for its last zeros.
func appendNumber(b []byte, x float64) []byte {
	const places, scale = 8, 1e8
	size := math.Abs(x)
	if !(1e-4 <= size && size < 1e15/scale) {
		return table.NumberValue(x).Append(b)
	}
	n := int64(float64(size*scale) + 0.5)
	if float64(n)/scale != size {
		return table.NumberValue(x).Append(b)
	}
	if x < 0 {
		b = append(b, '-')
	}
	b = strconv.AppendInt(b, n/scale, 10)
	digits, end := [1 + places]byte{'.'}, 0
	for i, rest := places, uint32(n%scale); i > 0; i, rest = i-1, rest/10 {
		if digits[i] = '0' + byte(rest%10); end == 0 && digits[i] != '0' {
			end = i + 1
		}
	}
	return append(b, digits[:end]...)
}
