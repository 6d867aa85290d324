package random

import (
	"math"
	"math/bits"
)

// IntN returns an integer uniform on [0, n), for n ≥ 1, by multiplying and
// rejecting (Lemire, 2019).
func (s *Stream) IntN(n int) int {
	switch size := uint64(n); {
	case n < 1:
		panic("random: IntN needs n ≥ 1")
	case n == 1:
		return 0
	case size <= 1<<32:
		for {
			product := uint64(s.uint32()) * size
			if low := product & math.MaxUint32; low >= size || low >= 1<<32%size {
				return int(product >> 32)
			}
		}
	default:
		for {
			if high, low := bits.Mul64(s.Uint64(), size); low >= size || low >= -size%size {
				return int(high)
			}
		}
	}
}

// Choice returns k distinct integers of [0, n) in random order, for 0 ≤ k ≤ n.
func (s *Stream) Choice(n, k int) []int {
	if k < 0 || k > n {
		panic("random: Choice needs 0 ≤ k ≤ n")
	}
	// The sizes at which the method changes are part of NumPy's stream.
	if n > 10000 && k > n/50 {
		all := sequence(n)
		shuffleTail(all, k, s.IntN)
		return all[n-k:]
	}
	// Floyd's algorithm. Where a bit for each of the n is affordable, it is far quicker than a map.
	const bitsPerPick = 512
	var take func(pick int) (fresh bool)
	if n/bitsPerPick <= k {
		taken := make([]uint64, n/64+1)
		take = func(pick int) bool {
			before := taken[pick/64]
			taken[pick/64] |= 1 << (pick % 64)
			return taken[pick/64] != before
		}
	} else {
		taken := make(map[int]bool, k)
		take = func(pick int) bool {
			before := len(taken)
			taken[pick] = true
			return len(taken) != before
		}
	}
	chosen := make([]int, k)
	for i := range chosen {
		last := n - k + i
		if chosen[i] = s.IntN(last + 1); !take(chosen[i]) {
			chosen[i] = last
			take(last)
		}
	}
	shuffleTail(chosen, k, s.IntN)
	return chosen
}

// Permutation returns the integers of [0, n) in random order.
func (s *Stream) Permutation(n int) []int {
	all := sequence(n)
	shuffleTail(all, n, s.maskedIntN)
	return all
}

// maskedIntN is IntN by masking and rejecting, which NumPy's permutation uses.
func (s *Stream) maskedIntN(n int) int {
	mask := uint64(1)<<bits.Len64(uint64(n-1)) - 1
	for {
		var word uint64
		if mask <= math.MaxUint32 {
			word = uint64(s.uint32())
		} else {
			word = s.Uint64()
		}
		if word&mask < uint64(n) {
			return int(word & mask)
		}
	}
}

// shuffleTail takes Fisher and Yates's steps for the last k places of xs.
func shuffleTail(xs []int, k int, intN func(int) int) {
	for i := len(xs) - 1; i >= max(len(xs)-k, 1); i-- {
		j := intN(i + 1)
		xs[i], xs[j] = xs[j], xs[i]
	}
}

func sequence(n int) []int {
	xs := make([]int, n)
	for i := range xs {
		xs[i] = i
	}
	return xs
}
