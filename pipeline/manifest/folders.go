package manifest

import (
	"regexp"
	"strings"
	"sync"
)

var absoluteFolder = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(^|[\s"'=(\[])(?:[A-Za-z]:[/\\]+|/|\\\\+)(?:[\pL\pN._~@+-][^/\\"']*(?:/|\\+))+`)
})

// WithoutFolders keeps absolute paths out of records. A hash stands in for each folder, so a change to one still counts.
func WithoutFolders(text string) string {
	if !strings.ContainsAny(text, `/\`) {
		return text
	}
	// Text that only looks like a stand-in must not get the key of a real folder.
	text = strings.ReplaceAll(text, ">/", ">>/")
	return absoluteFolder().ReplaceAllStringFunc(text, func(match string) string {
		before := absoluteFolder().FindStringSubmatch(match)[1]
		return before + "<" + string(HashOf([]byte(match[len(before):])))[:32] + ">/"
	})
}
