package model

import (
	"reflect"
	"sync"

	"github.com/refig/refig/figures/table"
)

// A rule is a parameter and its place in the struct.
type rule struct {
	param *Param
	index []int
}

var rules sync.Map // []rule by reflect.Type

// Check holds a struct of parameters to its tags, so that a function called from Go refuses
// just what its model refuses in a config. It returns a *ParamError for the first field that
// breaks them, or else what the struct's Validate method returns.
// Empty text stands for the default.
func Check[P any](params P) error {
	fields := reflect.ValueOf(params)
	for _, r := range rulesOf[P]() {
		if err := checkField(r.param, fields.FieldByIndex(r.index)); err != nil {
			return err
		}
	}
	if joint, ok := any(params).(interface{ Validate() error }); ok {
		return joint.Validate()
	}
	return nil
}

func rulesOf[P any]() []rule {
	t := reflect.TypeFor[P]()
	if known, ok := rules.Load(t); ok {
		return known.([]rule)
	}
	described := Row("", "", func(P) (struct{}, error) { return struct{}{}, nil })
	var found []rule
	for i, f := range fieldsOf(t) {
		found = append(found, rule{&described.Params[i], f.Index})
	}
	rules.Store(t, found)
	return found
}

func checkField(p *Param, field reflect.Value) (err error) {
	switch field = reflect.Indirect(field); field.Kind() {
	case reflect.Slice:
		for i := 0; i < field.Len() && err == nil; i++ {
			err = checkField(p, field.Index(i))
		}
	case reflect.Int, reflect.Int64:
		_, err = p.Convert(table.IntegerValue(field.Int()))
	case reflect.Float64:
		_, err = p.Convert(table.NumberValue(field.Float()))
	case reflect.String:
		if field.Len() > 0 || p.Required {
			_, err = p.Convert(table.TextValue(field.String()))
		}
	}
	return err
}
