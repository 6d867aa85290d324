package tablecsv

import "strings"

// guarded reports whether text is written behind an apostrophe: it would run as a formula
// in a spreadsheet, or would be mistaken for text that was guarded for that reason.
func guarded(text string) bool {
	text = strings.TrimLeft(text, "' ")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

func guard(text string) string {
	if guarded(text) {
		return "'" + text
	}
	return text
}

func unguard(cell string) string {
	if guarded(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}
