package spec

import (
	"slices"
	"strings"

	"github.com/refig/refig/figures/diag"
)

const quoteHint = "put TeX and regular expressions in single quotes, where a backslash is just a backslash"

// checkEscapes catches TeX in double quotes, where TOML silently turns the \b of "$\beta$" into a backspace.
func checkEscapes(text string, at diag.Place) error {
	const controls, letters = "\b\f\r\x1b\t\n", "bfretn"
	afterN := []string{"u", "abla", "e", "eq", "eg", "i", "ot", "otin", "leq", "geq", "mid", "orm"} // otherwise a line break is meant
	inMaths := false
	for i := range len(text) {
		inMaths = inMaths != (text[i] == '$')
		which := strings.IndexByte(controls, text[i])
		if which < 0 {
			continue
		}
		rest := text[i+1:]
		word := rest[:len(rest)-len(strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyz"))]
		slip := true
		switch text[i] {
		case '\n':
			slip = inMaths && slices.Contains(afterN, word)
		case '\t':
			slip = inMaths && word != "" || strings.HasPrefix(word, "ext")
		}
		if slip {
			return at.Errorf(`in double quotes, the \%c of \%[1]c%s is a control character`, letters[which], word).Hintf(quoteHint)
		}
	}
	return nil
}
