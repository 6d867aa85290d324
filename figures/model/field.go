package model

import (
	"fmt"
	"reflect"
	"regexp"
	"strings"

	"github.com/refig/refig/figures/table"
)

// A Field is a parameter or a column.
type Field struct {
	Name  string
	Doc   string
	Type  table.Type
	index []int
}

// A stage is one struct of parameters.
type stage struct {
	params reflect.Type
	input  []int // the index of its Input field, if it has one
}

// define panics on a struct that it cannot describe: that is a mistake in the program, found at start-up.
func define(name, doc, pkg string, row reflect.Type, stages ...reflect.Type) *Model {
	m := &Model{Name: name, Doc: doc, Package: pkg}
	for i, params := range stages {
		s := stage{params: params}
		for _, f := range fieldsOf(params) {
			if f.Type == reflect.TypeFor[Input]() || f.Type == reflect.TypeFor[*Input]() {
				s.input, m.TakesInput, m.NeedsInput = f.Index, true, f.Type.Kind() != reflect.Pointer
				continue
			}
			p := newParam(f)
			p.stage, p.Shared = i, i < len(stages)-1
			m.Params = append(m.Params, p)
		}
		m.stages = append(m.stages, s)
	}
	if row != nil {
		for _, f := range fieldsOf(row) {
			if f.Type.Kind() == reflect.Slice {
				panic(fmt.Sprintf("model: column %s of %s is a slice; return several rows instead", f.Name, name))
			}
			m.Columns = append(m.Columns, newField(f))
		}
	}
	return m
}

func fieldsOf(t reflect.Type) []reflect.StructField {
	var fields []reflect.StructField
	for _, f := range reflect.VisibleFields(t) {
		if f.IsExported() && !f.Anonymous {
			fields = append(fields, f)
		}
	}
	return fields
}

var wordStart = regexp.MustCompile(`([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z])`)

func newField(f reflect.StructField) Field {
	field := Field{Name: f.Tag.Get("name"), Doc: f.Tag.Get("doc"), index: f.Index}
	if field.Name == "" {
		field.Name = strings.ToLower(wordStart.ReplaceAllString(f.Name, "${1}${3}_${2}${4}"))
	}
	t := f.Type
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Slice {
		t = t.Elem()
	}
	switch t.Kind() {
	case reflect.Int, reflect.Int64:
		field.Type = table.Integer
	case reflect.Float64:
		field.Type = table.Number
	case reflect.String:
		field.Type = table.Text
	case reflect.Bool:
		field.Type = table.Bool
	default:
		panic(fmt.Sprintf("model: field %s is a %s; use int, float64, string or bool", f.Name, f.Type))
	}
	return field
}

func (f *Field) get(row reflect.Value) table.Value {
	v := reflect.Indirect(row.FieldByIndex(f.index))
	switch {
	case !v.IsValid():
		return table.Value{}
	case f.Type == table.Number:
		return table.NumberValue(v.Float())
	case f.Type == table.Integer:
		return table.IntegerValue(v.Int())
	case f.Type == table.Bool:
		return table.BoolValue(v.Bool())
	}
	return table.TextValue(v.String())
}

func (f *Field) set(params reflect.Value, values ...table.Value) {
	v := params.FieldByIndex(f.index)
	switch v.Kind() {
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(values), len(values)))
		for i, value := range values {
			store(v.Index(i), value)
		}
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		store(v.Elem(), values[0])
	default:
		store(v, values[0])
	}
}

func store(v reflect.Value, value table.Value) {
	switch value.Type {
	case table.Number:
		v.SetFloat(value.Float)
	case table.Integer:
		v.SetInt(value.Int)
	case table.Bool:
		v.SetBool(value.Int != 0)
	default:
		v.SetString(value.Text)
	}
}
