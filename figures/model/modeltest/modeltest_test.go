package modeltest_test

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/model/modeltest"
	"github.com/refig/refig/figures/models"
	"github.com/refig/refig/figures/table"
)

func fails(t *testing.T, m *model.Model, config string, input *table.Table, want string) {
	t.Helper()
	if _, err := modeltest.Check(m, config, input); !strings.Contains(fmt.Sprint(err), want) {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestOrderOfPoints(t *testing.T) {
	m := model.Staged("m", "", func(struct{}) (func(params) (row, error), error) {
		calls := 0
		return func(params) (row, error) { calls++; return row{calls}, nil }, nil
	})
	fails(t, m, "sweep.n = [1, 2]", nil, "opposite order")
}

func TestPointAlone(t *testing.T) {
	m := model.Staged("m", "", func(struct{}) (func(params) (row, error), error) {
		warm := 0
		return func(p params) (row, error) {
			defer func() { warm = 1 }()
			return row{warm * p.N}, nil
		}, nil
	})
	fails(t, m, "sweep.n = [0, 1, 0]", nil, "at n = 1: it gave total = 1 in row 1, but total = 0 in row 1 when the point runs alone")
}

func TestCallsAtOnce(t *testing.T) {
	var running atomic.Int64
	m := model.Row("m", "", func(params) (row, error) {
		defer running.Add(-1)
		running.Add(1)
		time.Sleep(30 * time.Millisecond)
		return row{int(running.Load())}, nil
	})
	fails(t, m, "sweep.n = [1, 2]", nil, "at once")
}

func TestLaterRuns(t *testing.T) {
	calls := 0
	growing := model.Rows("m", "", func(params) ([]row, error) { calls++; return make([]row, calls), nil })
	fails(t, growing, "params.n = 1", nil, "2 rows")
	var used error
	once := model.Row("m", "", func(params) (row, error) {
		defer func() { used = errors.New("used up") }()
		return row{}, used
	})
	fails(t, once, "params.n = 1", nil, "fails on a second run: used up")
}

func TestChangedInput(t *testing.T) {
	m := model.Row("m", "", func(p struct{ Data model.Input }) (row, error) {
		p.Data.Table.Columns[0].Floats[0] = 0
		return row{}, nil
	})
	fails(t, m, "", table.New(table.Numbers("x", []float64{1})), "changes its input")
}

func TestOnlyKeptDigitsCount(t *testing.T) {
	var calls atomic.Int64
	m := model.Row("m", "", func(struct{}) (struct{ X float64 }, error) {
		return struct{ X float64 }{1 + 1e-13*float64(calls.Add(1))}, nil
	})
	if _, err := modeltest.Check(m, "", nil); err != nil {
		t.Error(err)
	}
	fails(t, m, "digits = 16", nil, "not repeatable")
}

func TestColumnsMayDependOnThePoint(t *testing.T) {
	m := model.Table("m", "", func(p params) (*table.Table, error) {
		return table.New(table.Integers(fmt.Sprint("x", p.N), []int64{1})), nil
	})
	if rows, err := modeltest.Check(m, "sweep.n = [1, 2]", nil); err != nil || fmt.Sprint(rows.Names()) != "[n x1 x2]" {
		t.Errorf("got %v, %v", rows, err)
	}
}

func TestMistakesInTheCall(t *testing.T) {
	m := models.All()[0]
	fails(t, m, "params.gama = 1", nil, `no parameter "gama"`)
	fails(t, m, "parms.n = 1", nil, `did you mean "params"`)
	fails(t, m, "sweep = 'other'", nil, "no other table's name")
	stray := *m
	stray.Package = "example.org/stray"
	fails(t, &stray, "", nil, "does not register its source")
}
