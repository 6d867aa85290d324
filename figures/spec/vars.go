package spec

import (
	"reflect"
	"slices"
	"strings"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/formula"
	"github.com/refig/refig/figures/table"
)

// define evaluates a var after those that it mentions. chain holds the vars that are waiting for it.
func (d *decoder) define(name string, pending map[string]any, at diag.Place, chain []string) {
	raw, isPending := pending[name]
	if !isPending {
		return
	}
	if slices.Contains(chain, name) {
		d.fail(at.Key(name), at.Key(name).Errorf("the vars form a cycle: %s → %s", strings.Join(chain, " → "), name))
		return
	}
	before := len(d.mistakes)
	if text, _ := raw.(string); strings.HasPrefix(text, "=") {
		if f, err := formula.Parse(text[1:], nil); err == nil {
			for _, used := range f.Names() {
				if _, inherited := d.vars[name]; used != name || !inherited {
					d.define(used, pending, at, append(chain, name))
				}
			}
		}
	}
	delete(pending, name)
	value := table.IntegerValue(1) // stands in after a mistake, so that the var is not reported as unknown too
	if len(d.mistakes) == before {
		d.decode(raw, reflect.ValueOf(&value).Elem(), at.Key(name), "")
	}
	d.vars[name] = value
}
