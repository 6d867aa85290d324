package model

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/table"
)

// A Param describes one parameter.
type Param struct {
	Field
	List     bool
	Required bool
	Default  []table.Value
	Enum     []string
	Bounds   []Bound
	Column   bool // it names a column of the input
	Shared   bool // it belongs to the first stage of a Staged model
	stage    int
}

// A Bound limits a number.
type Bound struct {
	Relation string // "≥", ">", "≤" or "<"
	Limit    float64
}

func (b Bound) String() string { return b.Relation + " " + table.NumberValue(b.Limit).String() }

func (b Bound) allows(x float64) bool {
	switch b.Relation {
	case "≥":
		return x >= b.Limit
	case ">":
		return x > b.Limit
	case "≤":
		return x <= b.Limit
	}
	return x < b.Limit
}

// A ParamError blames one parameter, so that the message can point at its line in the config.
type ParamError struct {
	Param   string
	Message string
	Wrong   string   // a name that is not known, if that is the mistake,
	Choices []string // and the names that are
}

func (e *ParamError) Error() string { return e.Message }

// Errorf returns an error that blames a parameter. The message should name it.
func Errorf(param, format string, args ...any) error {
	return &ParamError{Param: param, Message: fmt.Sprintf(format, args...)}
}

func newParam(f reflect.StructField) Param {
	p := Param{Field: newField(f), List: f.Type.Kind() == reflect.Slice, Column: f.Tag.Get("column") == "true"}
	defaults, hasDefault := f.Tag.Lookup("default")
	p.Required = !hasDefault && f.Type.Kind() != reflect.Pointer
	if enum := f.Tag.Get("enum"); enum != "" {
		p.Enum = strings.Split(enum, "|")
	}
	for _, bound := range [][2]string{{"min", "≥"}, {"above", ">"}, {"max", "≤"}, {"below", "<"}} {
		if limit := f.Tag.Get(bound[0]); limit != "" {
			p.Bounds = append(p.Bounds, Bound{bound[1], parseTag(table.Number, limit).Float})
		}
	}
	if defaults != "" && p.List {
		for text := range strings.SplitSeq(defaults, ",") {
			p.Default = append(p.Default, parseTag(p.Type, strings.TrimSpace(text)))
		}
	} else if defaults != "" {
		p.Default = []table.Value{parseTag(p.Type, defaults)}
	}
	return p
}

func parseTag(t table.Type, text string) table.Value {
	x, err := strconv.ParseFloat(text, 64)
	switch {
	case t == table.Text:
		return table.TextValue(text)
	case t == table.Bool && (text == "true" || text == "false"):
		return table.BoolValue(text == "true")
	case t == table.Integer && err == nil:
		return table.IntegerValue(int64(x))
	case t == table.Number && err == nil:
		return table.NumberValue(x)
	}
	panic(fmt.Sprintf("model: the tag %q is not of type %s", text, t))
}

// Convert returns v in the parameter's type, or a *ParamError if v is outside its domain.
func (p *Param) Convert(v table.Value) (table.Value, error) {
	switch {
	case v.Missing():
		return v, Errorf(p.Name, "%s has no value", p.Name)
	case p.Type == table.Number && v.Type == table.Integer:
		v = table.NumberValue(v.Number())
	case p.Type == table.Integer && v.Type == table.Number && v.Float == math.Trunc(v.Float) && math.Abs(v.Float) <= 1<<53:
		v = table.IntegerValue(int64(v.Float))
	}
	switch {
	case v.Type != p.Type && v.Type == table.Text:
		return v, Errorf(p.Name, "%s must be %s, not the text %q", p.Name, typeNames[p.Type], v)
	case v.Type != p.Type:
		return v, Errorf(p.Name, "%s must be %s, not %s", p.Name, typeNames[p.Type], v)
	case math.IsInf(v.Float, 0):
		return v, Errorf(p.Name, "%s must be finite, not %s", p.Name, v)
	case p.Enum != nil && !slices.Contains(p.Enum, v.Text):
		return v, &ParamError{p.Name, fmt.Sprintf("%s cannot be %q", p.Name, v), v.Text, p.Enum}
	}
	for _, b := range p.Bounds {
		if !b.allows(v.Number()) {
			return v, Errorf(p.Name, "%s must be %s, not %s", p.Name, b, v)
		}
	}
	return v, nil
}

var typeNames = map[table.Type]string{
	table.Number: "a number", table.Integer: "a whole number", table.Text: "text", table.Bool: "true or false",
}
