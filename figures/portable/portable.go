// Package portable holds the numerical functions whose results must be the same bits on every CPU.
//
// Package math makes no such promise: it has assembly for some processors, and the compiler fuses x*y+z on others.
// Here every product is rounded by an explicit conversion, or fused by [math.FMA], which is exact everywhere.
// Results are within about two units in the last place, and special cases are those of package math.
// Its Sqrt, Abs, Floor, Round, Mod, Frexp and Ldexp are exact, and so need no counterpart.
package portable

import "math"

// Square returns x², rounded before anything is added to it.
func Square(x float64) float64 { return float64(x * x) }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }
