package typeset

import "testing"

func TestMoneyIsText(t *testing.T) {
	for _, text := range []string{
		"Cost ($)", "cost in $ per kg ($)", "$5 to $10", "$5-$10", "$1k–$5k", "5$–10$", "5$ to 10$", "<$5, >$10",
		"Price ($) and cost ($)", "Price ($)\nper m^2 ($)", "$/kg or $/lb", "US$ and AU$", "$, $$, $$$", "$$", "$ $",
		"95% CI", "{a, b} ~ x_1^2 #3 & more",
	} {
		if got := set(t, text).Text; got != text {
			t.Errorf("%q reads %q", text, got)
		}
	}
}

func TestMathsIsMaths(t *testing.T) {
	for _, c := range [][2]string{
		{`$ x $`, "x"}, {`$ a + bx $`, "a + bx"}, {`$x $`, "x"}, {`$n = $100`, "n =100"}, {`$\pm$1`, "±1"}, {`$<$5`, "<5"},
		{`$loss$`, "loss"}, {`W$/m^2$`, "W/m²"}, {`$5$–$10$`, "5–10"}, {`$a$$b$`, "ab"},
		{`cost in $ per m$^2$`, "cost in $ per m²"}, {`$5 for $n$ items`, "$5 for n items"}, {`\$a\$ $\$$`, "$a$ $"},
	} {
		if got := set(t, c[0]).Text; got != c[1] {
			t.Errorf("%q reads %q, want %q", c[0], got, c[1])
		}
	}
}

func TestDoubtIsAnError(t *testing.T) {
	for _, text := range []string{"$ loss $", "$loss $", "in $ or $ per kg", "US$/AU$"} {
		_, err := newSetter(t, Options{}).Set(text, ten)
		wantError(t, text, err, "maths or money")
	}
}
