package sidecar

import (
	"fmt"
	"strings"
	"unicode"
)

// \detokenize lets names hold underscores and accents. The macro is expandable, so it works in captions and headings.
const numbersPreamble = `% Written by refig. \input this file, then write \refignumber{figure}{claim}.
\gdef\refignumber#1#2{%
  \ifcsname refig/\detokenize{#1}/\detokenize{#2}\endcsname
    \csname refig/\detokenize{#1}/\detokenize{#2}\endcsname
  \else
    \PackageError{refig}{Figure '\detokenize{#1}' has no claim '\detokenize{#2}'}{Check the names, and run refig build.}%
  \fi}%
`

// EncodeNumbers returns numbers.tex for the records.
func EncodeNumbers(records []*Record) []byte {
	b := []byte(numbersPreamble)
	for _, record := range records {
		for _, claim := range record.Claims {
			b = fmt.Appendf(b, "\\expandafter\\gdef\\csname refig/\\detokenize{%s}/\\detokenize{%s}\\endcsname{%s}%%\n",
				TeXName(record.Figure), TeXName(claim.Name), claim.TeX)
		}
	}
	return b
}

// TeXName returns a figure's or a claim's name as \refignumber takes it: with a backslash before each character
// that TeX would act on or drop. No two names that a config may have come out alike.
func TeXName(name string) string {
	var b strings.Builder
	previous := rune(0)
	for _, r := range name {
		switch {
		case r == '\\' || unicode.IsControl(r): // only in a forged record
			r = '?'
		case strings.ContainsRune(`%#{}^`, r) || r == ' ' && previous == ' ':
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		previous = r
	}
	return b.String()
}
