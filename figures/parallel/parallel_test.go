package parallel_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/refig/refig/figures/parallel"
)

func TestAPanicReachesTheCallerAfterAllJobs(t *testing.T) {
	var finished atomic.Int64
	caught := parallel.Catch(func() {
		parallel.Each(100, 4, func(i int) {
			parallel.Each(2, 2, func(j int) {
				if i == 50 && j == 1 {
					panic("boom")
				}
				finished.Add(1)
			})
		})
	})
	if caught == nil || caught.Cause != "boom" || !strings.Contains(caught.Error(), "parallel_test.go") || finished.Load() != 199 {
		t.Errorf("caught %v after %d jobs", caught, finished.Load())
	}
}

func TestTryReturnsTheFirstErrorInOrder(t *testing.T) {
	err := parallel.Try(100, func(i int) error {
		if i >= 7 {
			return fmt.Errorf("job %d", i)
		}
		return nil
	})
	if fmt.Sprint(err) != "job 7" || parallel.Try(0, nil) != nil {
		t.Errorf("got %v", err)
	}
}
