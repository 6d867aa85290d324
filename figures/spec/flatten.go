package spec

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/table"
)

// Flatten adds what a part of a config means to flat, each value under its dotted path from prefix:
// "layer.2.x". What is left at its default adds nothing, and neither do comments, layout or the order of keys.
func Flatten[T any](flat map[string]string, prefix string, part T) {
	flatten(flat, prefix, reflect.ValueOf(part))
}

func flatten(flat map[string]string, label string, v reflect.Value) {
	if v.IsZero() {
		return
	}
	if text, ok := spell(v); ok {
		flat[label] = text
		return
	}
	// An element counts even if it is all defaults: an empty panel is still a panel.
	element := func(key string, v reflect.Value) {
		before := len(flat)
		if flatten(flat, join(label, key), v); len(flat) == before {
			flat[join(label, key)], _ = spell(v)
		}
	}
	switch v = reflect.Indirect(v); v.Kind() {
	case reflect.Slice:
		for i := range v.Len() {
			element(strconv.Itoa(i+1), v.Index(i))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			if name := key.String(); strings.ContainsAny(name, `."`) {
				element(strconv.Quote(name), value)
			} else {
				element(name, value)
			}
		}
	default:
		for _, key := range ShapeOf(v.Type()).Keys {
			flatten(flat, join(label, key.Name), v.FieldByIndex(key.Index))
		}
	}
}

func join(label, key string) string {
	if label == "" {
		return key
	}
	return label + "." + key
}

// spell returns the text of a single value or a list of them.
func spell(v reflect.Value) (text string, ok bool) {
	switch t := v.Type(); {
	case t == FormulaType:
		return v.Interface().(*formula.Formula).String(), true
	case t == ValueType:
		return Spell(v.Interface().(table.Value)), true
	case t.Kind() == reflect.Pointer:
		return spell(v.Elem())
	case t.Kind() == reflect.String:
		return quote(v.String()), true
	case t.Kind() == reflect.Slice:
		texts := make([]string, v.Len())
		for i := range texts {
			if texts[i], ok = spell(v.Index(i)); !ok {
				return "", false
			}
		}
		if len(texts) == 1 {
			return texts[0], true
		}
		return "[" + strings.Join(texts, ", ") + "]", true
	case t.Kind() == reflect.Map, t.Kind() == reflect.Struct && !IsText(t):
		return "", false
	}
	return fmt.Sprint(v.Interface()), true
}

// Spell returns a value, or a list of them, as a config would write it.
func Spell(values ...table.Value) string {
	if len(values) != 1 {
		text, _ := spell(reflect.ValueOf(values))
		return text
	}
	switch v := values[0]; {
	case v.Type == table.Text:
		return quote(v.Text)
	case v.Missing():
		return "nan"
	default:
		return v.String()
	}
}

func quote(text string) string {
	if strings.Contains(text, `\`) && !strings.ContainsAny(text, "'\n") {
		return "'" + text + "'"
	}
	return strconv.Quote(text)
}
