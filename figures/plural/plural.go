// Package plural words a count for a note or a message.
package plural

import "strconv"

// Count spells a number of things: "1 row", "2 rows".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
