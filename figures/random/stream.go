// Package random is a seeded stream of random numbers that follows NumPy's
// default_rng, so that anyone can redo a draw in Python:
//
//	New(5)            np.random.default_rng(5)
//	New(5, 2, 100)    np.random.default_rng([5, 2, 100])
//	Float64           random
//	Normal            standard_normal
//	Exponential       standard_exponential
//	Gamma, ChiSquare  standard_gamma, chisquare
//	IntN              integers
//	Choice            choice(…, replace=False)
//	Permutation       permutation
//
// Integers and uniform numbers are NumPy's exactly. The others differ by up to
// 1e-13 of their size, because the ziggurat tables are computed and not copied.
// Every value is the same on every CPU.
//
// Like math/rand, the package panics on an argument outside its domain: check
// what users give before drawing.
package random

import "math/bits"

// A Stream is the generator PCG XSL RR 128/64 (O'Neill, 2014). It serves one
// goroutine at a time.
type Stream struct {
	hi, lo       uint64
	incHi, incLo uint64
	spare        uint32 // the unused half of a word, when hasSpare
	hasSpare     bool
}

// New returns the stream of a seed, which must not be negative. Each list of
// keys names another, independent stream of that seed.
//
// As in NumPy, a list of fewer than four small numbers is padded with zeros:
// New(5) and New(5, 0) are one stream. So number named streams from 1.
func New(seed int64, keys ...int64) *Stream {
	entropy := appendWords(make([]uint32, 0, 8), seed)
	for _, key := range keys {
		entropy = appendWords(entropy, key)
	}
	state := seedSequence(entropy)

	s := &Stream{incHi: state[2]<<1 | state[3]>>63, incLo: state[3]<<1 | 1}
	s.Uint64()
	var carry uint64
	s.lo, carry = bits.Add64(s.lo, state[1], 0)
	s.hi += state[0] + carry
	s.Uint64()
	return s
}

// Uint64 returns the next 64 bits.
func (s *Stream) Uint64() uint64 {
	const mulHi, mulLo = 0x2360ed051fc65da4, 0x4385df649fccf645
	hi, lo := bits.Mul64(s.lo, mulLo)
	lo, carry := bits.Add64(lo, s.incLo, 0)
	hi, _ = bits.Add64(hi, s.hi*mulLo+s.lo*mulHi+s.incHi, carry)
	s.hi, s.lo = hi, lo
	return bits.RotateLeft64(hi^lo, -int(hi>>58))
}

// Float64 returns a number uniform on [0, 1).
func (s *Stream) Float64() float64 {
	return float64(float64(int64(s.Uint64()>>11)) * 0x1p-53)
}

// uint32 returns the low half of a word, and at the next call its high half.
func (s *Stream) uint32() uint32 {
	if s.hasSpare {
		s.hasSpare = false
		return s.spare
	}
	word := s.Uint64()
	s.spare, s.hasSpare = uint32(word>>32), true
	return uint32(word)
}
