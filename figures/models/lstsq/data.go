package lstsq

import (
	"math"
	"slices"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
)

const (
	// MaxFeatures is the most features that one fit may have.
	MaxFeatures = 2000
	// MaxMagnitude bounds the largest value of a column from above, and its inverse from below, so that squares neither overflow nor vanish.
	MaxMagnitude = 1e60
)

// A Column is a named list of numbers.
type Column struct {
	Name   string
	Values []float64
}

// Data is a target and the features from which to predict it.
type Data struct {
	Target   Column
	Features []Column
}

// Columns returns the features' values.
func (d Data) Columns() [][]float64 {
	columns := make([][]float64, len(d.Features))
	for j, c := range d.Features {
		columns[j] = c.Values
	}
	return columns
}

// Check returns an error unless the columns are equally long, finite and within the limits.
func (d Data) Check() error {
	if len(d.Features) > MaxFeatures {
		return model.Errorf("features", "there are %d features; the limit is %d", len(d.Features), MaxFeatures)
	}
	for _, c := range append(slices.Clip(d.Features), d.Target) {
		if len(c.Values) != len(d.Target.Values) {
			return model.Errorf("input", "column %q has %d rows, but the target has %d", c.Name, len(c.Values), len(d.Target.Values))
		}
		largest := 0.0
		for i, x := range c.Values {
			if x = math.Abs(x); !(x <= MaxMagnitude) {
				return model.Errorf("input", "column %q is %g in row %d; a fit needs numbers within ±%g",
					c.Name, c.Values[i], i+1, MaxMagnitude)
			} else if x > largest {
				largest = x
			}
		}
		if largest != 0 && largest < 1/MaxMagnitude {
			return model.Errorf("input", "column %q stays within ±%g, too small to fit; rescale it", c.Name, largest)
		}
	}
	return nil
}

// A Selection holds the parameters by which a model picks its [Data] from a table.
type Selection struct {
	Input    model.Input
	Target   string   `column:"true" doc:"the column to predict"`
	Features []string `column:"true" default:"" doc:"the columns to predict it from; by default every other numeric column"`
}

// Data returns the selected columns, without the rows in which any of them is missing.
func (s Selection) Data() (Data, error) {
	names, err := s.names()
	if err != nil {
		return Data{}, err
	}
	values, err := s.Input.Numbers(names...)
	if err != nil {
		return Data{}, err
	}
	columns := make([]Column, len(names))
	for j, name := range names {
		columns[j] = Column{name, values[j]}
	}
	return Data{columns[0], columns[1:]}, nil
}

// names returns the target's name and then the features'.
func (s Selection) names() ([]string, error) {
	t := s.Input.Table
	names := append([]string{s.Target}, s.Features...)
	if len(s.Features) == 0 {
		unused := 0
		for _, c := range t.Columns {
			switch {
			case c == t.Column(s.Target):
			case c.Type.Numeric():
				names = append(names, c.Name)
			default:
				unused++
			}
		}
		if len(names) == 1 {
			return nil, model.Errorf("features", "the input has no numeric column besides the target %q to serve as features", s.Target)
		}
		if unused > 0 { // a note is published, so it does not name them
			s.Input.Notef("%d of the columns are not used as features, because they do not hold numbers", unused)
		}
	}
	seen := map[*table.Column]bool{}
	for j, name := range names {
		switch c := t.Column(name); {
		case c == nil: // Numbers reports it
		case c.Len() > 0 && c.Blank():
			return nil, model.Errorf("input", "column %q of the input is empty, which leaves no complete row", name)
		case j > 0 && c == t.Column(s.Target):
			return nil, model.Errorf("features", "features lists the target %q, which would predict itself", name)
		case seen[c]:
			return nil, model.Errorf("features", "features lists %q twice", name)
		default:
			seen[c] = true
		}
	}
	return names, nil
}
