package ci

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

func TestGuardDefusesCommandsAndNothingElse(t *testing.T) {
	for text, want := range map[string]string{
		"std::vector ## [1]\n":             "std::vector ## [1]\n",
		"a\n \u00a0\t::add-mask::x\n::y\n": "a\n \u00a0\t\\::add-mask::x\n\\::y\n",
		"see ###[error]x":                  `see ###\u005berror]x`,
	} {
		var log strings.Builder
		if n, err := fmt.Fprint(Guard{&log}, text); n != len(text) || err != nil || log.String() != want {
			t.Errorf("%q became %q (%d, %v)", text, log.String(), n, err)
		}
	}
}

func TestGuardKeepsTheMeaningOfJSON(t *testing.T) {
	const text = "\n::error::##[error]\\##["
	var log strings.Builder
	var got string
	if err := json.NewEncoder(Guard{&log}).Encode(text); err != nil || json.Unmarshal([]byte(log.String()), &got) != nil || got != text {
		t.Errorf("%s reads as %q", log.String(), got)
	}
}
