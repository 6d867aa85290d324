// Package expect holds what the tests of the models share.
package expect

import (
	"errors"
	"testing"

	"github.com/refig/refig/figures/model"
)

// Must returns the result of a call that has to succeed.
func Must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// ErrorOf returns only the error of a call.
func ErrorOf[T any](_ T, err error) error { return err }

// Blames checks that err is about a parameter.
func Blames(t *testing.T, param string, err error) {
	t.Helper()
	if wrong, ok := errors.AsType[*model.ParamError](err); !ok || wrong.Param != param {
		t.Errorf("got %v, want an error about %s", err, param)
	}
}
