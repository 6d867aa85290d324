package spec_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refig/refig/figures/spec"
)

func TestSyntaxIsToldFromText(t *testing.T) {
	for _, c := range []struct{ config, want string }{
		{"data.t.values.bin = [" + strings.Repeat(`"[0, 1)", '[1, 2)', `, spec.MaxNesting) + "]", "<nil>"},
		{"# " + strings.Repeat(".", 2*spec.MaxNesting), "<nil>"},
		{"caption = '''\n[\n'''\nx = " + strings.Repeat("[", 2*spec.MaxNesting), "a.toml:4: brackets or keys are nested"},
		{"caption =\u00a0'text'", "no-break space"},
	} {
		if _, err := spec.ParseFigure("a", "a.toml", []byte(c.config), nil); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.40q: got %v, want %s", c.config, err, c.want)
		}
	}
}
