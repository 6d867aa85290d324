package random

import "testing"

func TestIntNFollowsNumPy(t *testing.T) {
	for _, c := range [][3]int64{
		{1, 0, 0},
		{10, 8, 2},
		{3 << 30, 2698019472, 494022929},
		{1 << 32, 3597359297, 1236834016},
		{3 << 61, 1809709532652781896, 6789388489657262125},
	} {
		s := New(2)
		xs := make([]int64, 1000)
		for i := range xs {
			xs[i] = int64(s.IntN(int(c[0])))
		}
		if got := [3]int64{c[0], xs[0], xs[999]}; got != c {
			t.Errorf("n, first and last are %v, NumPy gives %v", got, c)
		}
	}
}

// fingerprint returns Σ i·xᵢ, counting from 1, which depends on the order.
func fingerprint(xs []int) (sum int64) {
	for i, x := range xs {
		sum += int64(i+1) * int64(x)
	}
	return sum
}

func TestChoiceFollowsNumPy(t *testing.T) {
	for _, c := range []struct {
		n, k int
		want int64
	}{
		{0, 0, 0},
		{10, 10, 193},
		{3000, 60, 2580444},
		{10001, 200, 99762079},
		{10001, 201, 100399835},
		{20000, 20000, 2000365310601},
		{1e9, 5, 3913463264},
	} {
		if got := fingerprint(New(3).Choice(c.n, c.k)); got != c.want {
			t.Errorf("Choice(%d, %d) has fingerprint %d, NumPy gives %d", c.n, c.k, got, c.want)
		}
	}
}

func TestPermutationFollowsNumPy(t *testing.T) {
	if got := fingerprint(New(3).Permutation(1000)); got != 249306407 {
		t.Errorf("fingerprint %d is not NumPy's", got)
	}
}
