package random

import "testing"

// The values pinned in this package's tests were printed by NumPy 2.5.5.

func TestSeedsGiveNumPysBits(t *testing.T) {
	for _, c := range []struct {
		entropy []int64
		want    [2]uint64
	}{
		{[]int64{0}, [2]uint64{11749869230777074271, 4976686463289251617}},
		{[]int64{5}, [2]uint64{14849682912918955432, 14903876974979881461}},
		{[]int64{1<<40 + 3}, [2]uint64{14271435802380633900, 18370326226487632705}},
		{[]int64{1, 2, 3}, [2]uint64{12368030237656201616, 2047858591075935483}},
		{[]int64{7, 1 << 33, 1, 2, 3, 4}, [2]uint64{9275804879151997169, 786925666135239477}},
	} {
		s := New(c.entropy[0], c.entropy[1:]...)
		if got := [2]uint64{s.Uint64(), s.Uint64()}; got != c.want {
			t.Errorf("entropy %v gave %v, want %v", c.entropy, got, c.want)
		}
	}
}

func TestArgumentsOutsideTheDomainPanic(t *testing.T) {
	for name, call := range map[string]func(){
		"seed":   func() { New(-1) },
		"key":    func() { New(1, -1) },
		"IntN":   func() { New(1).IntN(0) },
		"Choice": func() { New(1).Choice(3, 4) },
		"Gamma":  func() { New(1).Gamma(-1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}
