package typeset

import (
	"strings"
	"unicode"
)

// mathsAt returns the maths that the dollar at text[start] opens, and the index after its closing
// dollar. The maths is empty if that dollar stands alone or means money.
func mathsAt(text string, start int) (maths string, end int, err error) {
	fence := "$"
	if strings.HasPrefix(text[start:], "$$") {
		fence = "$$"
	}
	rest := text[start+len(fence):]
	n := closingDollar(rest)
	if n < 0 || !strings.HasPrefix(rest[n:], fence) {
		return "", 0, nil
	}
	end = start + n + 2*len(fence)
	if is, err := isMaths(text[:start], rest[:n], text[end:]); !is {
		return "", 0, err
	}
	return rest[:n], end, nil
}

// closingDollar returns the index of the first dollar outside braces, else of the first, else -1.
func closingDollar(text string) int {
	first, depth := -1, 0
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '{':
			depth++
		case '}':
			depth--
		case '$':
			if depth <= 0 {
				return i
			}
			if first < 0 {
				first = i
			}
		}
	}
	return first
}

// isMaths judges what stands between two dollars, given the text before and after them.
func isMaths(before, inner, after string) (bool, error) {
	trimmed := strings.TrimSpace(inner)
	if trimmed == "" {
		return false, nil
	}
	first, last := rune(inner[0]), rune(inner[len(inner)-1])
	looseStart, looseEnd := !strings.HasPrefix(inner, trimmed), !strings.HasSuffix(inner, trimmed)
	several := strings.ContainsFunc(trimmed, unicode.IsSpace)
	switch {
	case strings.HasPrefix(inner, ") "), strings.HasPrefix(inner, ")\n"): // Price ($) and cost ($)
		return false, nil
	case strings.ContainsAny(inner, "\\\t"): // a tab is what double quotes make of \t
		return true, nil
	case strings.ContainsRune(")/,;", first) && looseEnd, // $/kg or $/lb
		strings.ContainsRune("([", last) && (several || strings.ContainsRune(")/", first)): // cost in $ per kg ($)
		return false, nil
	case strings.ContainsAny(inner, "^_{"):
		return true, nil
	case isDigit(first) && after != "" && isDigit(rune(after[0])), // $5–$10
		isDigit(last) && before != "" && isDigit(rune(before[len(before)-1])): // 5$–10$
		return false, nil
	case first == '/' && hasWord(inner): // US$/AU$, or km$/hr$
	case !looseStart && !looseEnd, strings.ContainsAny(inner, "=<>+"), !hasWord(inner):
		return true, nil
	case looseStart != looseEnd && several: // US$ and AU$
		return false, nil
	}
	return false, errorf("%q could be maths or money", "$"+inner+"$").
		Hintf(`for a dollar sign, write \$; for maths, write \(%s\)`, trimmed)
}

// hasWord reports whether two letters stand side by side.
func hasWord(text string) bool {
	previous := false
	for _, r := range text {
		letter := unicode.IsLetter(r)
		if letter && previous {
			return true
		}
		previous = letter
	}
	return false
}
