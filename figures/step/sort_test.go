package step

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/table"
)

func TestSort(t *testing.T) {
	check(t, trial(), "arm=control,control,low,low,low,_ week=1,1,2,2,1,1 score=3,1,6,4,_,9", Step{Sort: []string{"arm", "-score"}})
	check(t, table.New(table.Integers("-log p", []int64{2, 1})), "-log p=1,2", Step{Sort: []string{"-log p"}})
}

func TestSortedAgreesWithAStableSort(t *testing.T) {
	floats := rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{nan, 0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1)}))
	integers := rapid.OneOf(rapid.Int64(), rapid.SampledFrom([]int64{none, none + 1, math.MaxInt64, 0}))
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(0, 30).Draw(t, "rows")
		keys := rapid.Permutation([]sortKey{
			{table.Numbers("", rapid.SliceOfN(floats, size, size).Draw(t, "floats")), rapid.Bool().Draw(t, "descending")},
			{table.Integers("", rapid.SliceOfN(integers, size, size).Draw(t, "integers")), rapid.Bool().Draw(t, "descending")},
			{table.Texts("", rapid.SliceOfN(rapid.StringMatching("[aé]?b?"), size, size).Draw(t, "texts")), rapid.Bool().Draw(t, "descending")},
		}).Draw(t, "keys")[:2]
		want := sorted(size, nil)
		slices.SortStableFunc(want, func(i, j int) int {
			for _, key := range keys {
				a, b := key.Value(i), key.Value(j)
				if a.Missing() || b.Missing() {
					a, b = table.BoolValue(a.Missing()), table.BoolValue(b.Missing())
				} else if key.descending {
					a, b = b, a
				}
				if order := formula.Compare(a, b); order != 0 {
					return order
				}
			}
			return 0
		})
		if got := sorted(size, keys); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
