// Package parallel runs jobs side by side so that a panic in one reaches the caller, who can fail one figure and not the program.
package parallel

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// A Panic is a recovered panic, with the stack on which it was raised.
type Panic struct {
	Cause any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n%s", p.Cause, p.Stack) }

// Catch calls f, and returns its panic or nil.
func Catch(f func()) (caught *Panic) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Panic:
			caught = cause
		default:
			caught = &Panic{cause, debug.Stack()}
		}
	}()
	f()
	return nil
}

// Each calls job(0), …, job(n − 1) from at most a number of goroutines. If any panics, it does too, once all have ended.
func Each(n, workers int, job func(i int)) {
	var taken atomic.Int64
	var first atomic.Pointer[Panic]
	drain := func() {
		for i := int(taken.Add(1)); i <= n; i = int(taken.Add(1)) {
			if caught := Catch(func() { job(i - 1) }); caught != nil {
				first.CompareAndSwap(nil, caught)
			}
		}
	}
	var others sync.WaitGroup
	for range min(n, workers) - 1 {
		others.Go(drain)
	}
	drain()
	others.Wait()
	if caught := first.Load(); caught != nil {
		panic(caught)
	}
}

// All is Each on all cores.
func All(n int, job func(i int)) { Each(n, runtime.GOMAXPROCS(0), job) }

// Try runs n jobs on all cores, and returns the error of the first in order that failed.
func Try(n int, job func(i int) error) error {
	errs := make([]error, n)
	All(n, func(i int) { errs[i] = job(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
