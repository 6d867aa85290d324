package portable

import (
	"math"
	"testing"
)

func TestErrorFunctions(t *testing.T) {
	agree(t, "Erf", Erf, math.Erf, -30, 5, 2)
	agree(t, "Erfc", Erfc, math.Erfc, -10, 5, 6)
}
