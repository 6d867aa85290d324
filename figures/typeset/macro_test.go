package typeset

import (
	"reflect"
	"testing"
)

func TestMacros(t *testing.T) {
	s := newSetter(t, Options{Macros: map[string]string{
		"R": `\mathbb{R}`, `\norm`: `\left\|#1\right\|`, "ip": `\langle #1, #2\rangle`, "pair": "ab", "vec": `\bm{#1}`,
		"ours": `\textsc{Fig}\xspace`, "eps": `$\epsilon$`, "loop": `\loop`, "bomb": `\bomb{#1#1}`,
	}})
	for _, c := range [][2]string{
		{`$x \in \R^d$`, `$x \in \mathbb{R}^d$`},
		{`$\norm{\ip a{b^2}}$`, `$\left\|\langle a, b^2\rangle\right\|$`},
		{`$x_\pair$`, `$x_{ab}$`},
		{`$\vec x$`, `$\bm x$`},
		{`\ours wins, \ours{} wins`, `\textsc{Fig} wins, \textsc{Fig} wins`},
		{`\eps, $2\eps$`, `$\epsilon$, $2\epsilon$`},
	} {
		if !reflect.DeepEqual(mustSet(t, s, c[0], ten), set(t, c[1])) {
			t.Errorf("%s differs from %s", c[0], c[1])
		}
	}
	for _, c := range [][2]string{
		{`\loop`, "use itself"}, {`$\loop$`, "use itself"}, {`$\bomb x$`, "use itself"},
		{`$\ip{a}$`, `\ip lacks an argument`}, {`$\nrm x$`, `did you mean \norm?`},
	} {
		_, err := s.Set(c[0], ten)
		wantError(t, c[0], err, c[1])
	}
}

func TestBadMacrosAllShow(t *testing.T) {
	_, err := New(Options{Macros: map[string]string{"l2": "x", "open": `\frac{a`, "shut": "}{", "": "x"}})
	for _, want := range []string{`called "l2"`, `\open: its braces`, `\shut: its braces`, `called ""`} {
		wantError(t, "macros", err, want)
	}
}
