package formula

import (
	"math"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/refig/refig/figures/table"
)

func TestArithmetic(t *testing.T) {
	checkValues(t, sample(), map[string]string{
		"n / 2": "number 3.5 _ -3.5", "n * 2 - 1": "integer 13 _ -15", "n + x": "number 8.5 _ _",
		"n % 3": "integer 1 _ 2", "n % -3": "integer -2 _ -1", "n % 0": "integer _ _ _", "x % 1.5": "number 0 1 _",
		"-x ^ 2": "number -2.25 -4 _", "2 ** -count": "number 0.5 0.25 0.125", "x ^ 0": "number 1 1 _",
		"x / 0": "number inf -inf _", "sqrt(x + 0.75)": "number 1.5 _ _", "ok + ok": "integer 2 0 _",
		"abs(n)": "integer 7 _ 7", "floor(x)": "number 1 -2 _", "ceil(x)": "number 2 -2 _",
		"round(count + 0.5)": "number 2 2 4", "round(n / 3, 2)": "number 2.33 _ -2.33", "round(n * 20, -2)": "number 100 _ -100",
		"round(x, 400)": "number 1.5 -2 _",
	})
	checkErrors(t, sample().Take(nil), map[string]string{
		"s * 2": "number(s) reads text", `"val/loss" / 2`: `col("val/loss")`, "sqrt(date)": "date is a date", "round(x, 0.5)": "whole number",
	})
}

func TestIntegersAreExactOrFail(t *testing.T) {
	integers := rapid.OneOf(rapid.Int64Range(-math.MaxInt64, math.MaxInt64), rapid.SampledFrom([]int64{-1, 0, 1, 2, -1 << 62, 1 << 32, 1 << 31}))
	rapid.Check(t, func(t *rapid.T) {
		a, b := integers.Draw(t, "a"), integers.Draw(t, "b")
		data := table.New(table.Integers("a", []int64{a}), table.Integers("b", []int64{b}))
		for text, exact := range map[string]func(z, x, y *big.Int) *big.Int{"a + b": (*big.Int).Add, "a - b": (*big.Int).Sub, "a * b": (*big.Int).Mul} {
			want := exact(new(big.Int), big.NewInt(a), big.NewInt(b))
			got, err := evaluate(text, data)
			if fits := want.BitLen() < 64; fits != (err == nil) || fits && got.Ints[0] != want.Int64() {
				t.Fatalf("%s: got %v, %v; want %v", text, got, err, want)
			}
		}
	})
}
