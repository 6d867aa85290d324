package work

import (
	"context"
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

func TestFilesAreFewAtAnyCostOfAPoint(t *testing.T) {
	for _, c := range []struct {
		points, most int
		cost         time.Duration
	}{{100_000, 1, 0}, {20_000, 70, time.Millisecond}, {10_000, 100, 60 * time.Millisecond}} {
		synctest.Test(t, func(t *testing.T) {
			cache, y := newCache(t), newToy()
			y.before = func(int64) error { time.Sleep(c.cost); return nil }
			finish(t, NewPool(2, cache), y.job(upTo(c.points)))
			if files := len(packFiles(cache)); files > c.most {
				t.Errorf("%d points of %v made %d files, want at most %d", c.points, c.cost, files, c.most)
			}
		})
	}
}

// Batches grow long over cheap points. What a kill would leave is what the cache holds at any moment.
func TestCostlyPointsAfterCheapOnesAreStoredAsTheyFinish(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p, y := NewPool(1, newCache(t)), newToy()
		ctx, interrupt := context.WithCancel(t.Context())
		y.before = func(x int64) error {
			if x >= 1100 {
				time.Sleep(time.Minute)
			}
			if x == 1103 {
				if left := p.Resume(y.job(upTo(1103))).Left(); left > 0 {
					t.Errorf("%d finished points are not stored", left)
				}
				interrupt()
				time.Sleep(time.Hour) // a model cannot be stopped, and is not waited for
			}
			return nil
		}
		started := time.Now()
		if err := p.Resume(y.job(upTo(9000))).Compute(ctx, Share{}); !errors.Is(err, context.Canceled) || time.Since(started) > 5*time.Minute {
			t.Errorf("got %v after %v", err, time.Since(started))
		}
		time.Sleep(2 * time.Hour)
	})
}

func TestOnlyADamagedPackIsComputedAgain(t *testing.T) {
	p, y := NewPool(1, newCache(t)), newToy()
	finish(t, p, y.job(upTo(10)))
	first := packFiles(p.Cache)
	finish(t, p, y.job(upTo(20)))
	for _, name := range first {
		if err := os.Truncate(name, 40); err != nil {
			t.Fatal(err)
		}
	}
	finish(t, p, y.job(upTo(20)))
	for x, runs := range y.runs {
		if want := 2 - int(x/10); runs != want {
			t.Errorf("point %d ran %d times, want %d", x, runs, want)
		}
	}
}
