package summary

import "testing"

var skewed = []float64{2.1, -7.5, 3.3, 4, 4.4, 0.2, 5.9, 6.1, 3, 19.5, 2.8, 4.4, 31}

// The expected values are those of matplotlib's boxplot_stats.
func TestBox(t *testing.T) {
	for _, c := range []struct {
		values []float64
		want   string
	}{
		{skewed, "13,0.2,2.8,4,5.9,6.1, ,,,,,,-7.5 ,,,,,,19.5 ,,,,,,31"},
		{[]float64{7}, "1,7,7,7,7,7,"},
		{[]float64{0, 0, 0, 100}, "4,0,0,0,25,25, ,,,,,,100"},
		{[]float64{-2, 1, 2, 3, 6}, "5,-2,1,2,3,6,"},
	} {
		if got := show(apply(t, Spec{Kind: Box}, of(c.values...))); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}
