package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strconv"
)

// The relative differences that two right answers may show.
const (
	exact     = 0
	published = 1e-7 // refig rounds a model's table to 8 digits
)

// monteCarlo bounds the relative difference of two independent estimates. Of those compared, the least steady is
// a quartile of a squared Cauchy variable, whose difference has a standard error of 5.5/√draws. This is five of them.
func monteCarlo(draws int) float64 { return 5 * 5.5 / math.Sqrt(float64(draws)) }

// agree checks that two CSV files have the same rows in the columns of the second, which is the peer's.
func agree(ours, theirs string, tolerance float64) action {
	return func(f folder) error {
		a, err := os.Open(f.path(ours))
		if err != nil {
			return err
		}
		defer a.Close()
		b, err := os.Open(f.path(theirs))
		if err != nil {
			return err
		}
		defer b.Close()
		if err := compare(csv.NewReader(a), csv.NewReader(b), tolerance); err != nil {
			return fmt.Errorf("%s and %s disagree: %w", ours, theirs, err)
		}
		return nil
	}
}

func compare(ours, theirs *csv.Reader, tolerance float64) error {
	var header []string
	var places []int
	for row := 0; ; row++ {
		a, errA := ours.Read()
		b, errB := theirs.Read()
		switch endA, endB := errors.Is(errA, io.EOF), errors.Is(errB, io.EOF); {
		case endA && endB && row > 1:
			return nil
		case endA || endB:
			return fmt.Errorf("one has no row %d", row)
		case errA != nil || errB != nil:
			return errors.Join(errA, errB)
		case row == 0:
			header = b
			for _, name := range header {
				place := slices.Index(a, name)
				if place < 0 {
					return fmt.Errorf("the first has no column %q", name)
				}
				places = append(places, place)
			}
		}
		for j, cell := range b {
			if !near(a[places[j]], cell, tolerance) {
				return fmt.Errorf("row %d, column %s: %q against %q", row, header[j], a[places[j]], cell)
			}
		}
	}
}

func near(a, b string, tolerance float64) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return a == b || errX == nil && errY == nil && math.Abs(x-y) <= tolerance*min(math.Abs(x), math.Abs(y))
}
