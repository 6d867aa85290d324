package lstsq

import (
	"reflect"
	"slices"
	"sync"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/table"
)

type bounded struct {
	index []int
	param model.Param
}

var boundedFields sync.Map // reflect.Type → []bounded

// Validate holds a Go caller to the rules that a config must keep: the bounds in the tags of a struct of
// parameters that has no input, and then its own Validate method.
func Validate[P any](params P) error {
	t := reflect.TypeFor[P]()
	known, ok := boundedFields.Load(t)
	if !ok {
		fields := slices.DeleteFunc(reflect.VisibleFields(t), func(f reflect.StructField) bool { return f.Anonymous || !f.IsExported() })
		var list []bounded
		for i, param := range model.Row[P, struct{}]("", "", nil).Params {
			list = append(list, bounded{fields[i].Index, param})
		}
		known, _ = boundedFields.LoadOrStore(t, list)
	}
	all := reflect.ValueOf(params)
	for _, f := range known.([]bounded) {
		var err error
		if v := reflect.Indirect(all.FieldByIndex(f.index)); v.CanInt() {
			_, err = f.param.Convert(table.IntegerValue(v.Int()))
		} else if v.CanFloat() {
			_, err = f.param.Convert(table.NumberValue(v.Float()))
		}
		if err != nil {
			return err
		}
	}
	if v, ok := all.Interface().(interface{ Validate() error }); ok {
		return v.Validate()
	}
	return nil
}
