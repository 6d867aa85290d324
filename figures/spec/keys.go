package spec

import (
	"encoding"
	"reflect"
	"strings"
	"sync"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/table"
)

// A Key is a struct field that a config can set. Its tags are doc, required, enum, min, max and above,
// and literal, which keeps text that starts with = from being read as a formula.
type Key struct {
	Name string
	reflect.StructField
}

// A Shape is the keys of a struct, with those of embedded structs.
type Shape struct {
	Keys   []Key
	Short  *Key // tagged ",short": takes a value that is written in place of the whole table
	Rest   *Key // tagged ",rest": a map that takes every key of the table
	places [][]int
	names  []string
}

// The types that are one value in a config, though structs in Go.
var (
	ValueType   = reflect.TypeFor[table.Value]()
	FormulaType = reflect.TypeFor[*formula.Formula]()
)

// IsText reports whether a type is written as a string that it parses itself.
func IsText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

var shapes sync.Map

// ShapeOf returns the shape of a struct type.
func ShapeOf(t reflect.Type) *Shape {
	if known, ok := shapes.Load(t); ok {
		return known.(*Shape)
	}
	shape := &Shape{}
	shape.add(t, nil)
	shapes.Store(t, shape)
	return shape
}

func (s *Shape) add(t reflect.Type, parent []int) {
	for f := range t.Fields() {
		f.Index = append(parent[:len(parent):len(parent)], f.Index...)
		name, role, _ := strings.Cut(f.Tag.Get("toml"), ",")
		switch {
		case f.Type == reflect.TypeFor[diag.Place]():
			s.places = append(s.places, f.Index)
		case f.Anonymous:
			s.add(f.Type, f.Index)
		case role == "short":
			s.Short = &Key{"", f}
		case role == "rest":
			s.Rest = &Key{"", f}
		case name != "" && name != "-":
			s.Keys, s.names = append(s.Keys, Key{name, f}), append(s.names, name)
		}
	}
}
