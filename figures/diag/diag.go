// Package diag describes a user's mistake as data: where it is, what is wrong, and what to do.
package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hbollon/go-edlib"
)

// A Place is a spot in a file. In a config it is first known by its keys;
// its line is looked up only if a mistake is reported there.
type Place struct {
	File   string `json:"file,omitempty"` // relative to the project's root, with slashes
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
	keys   string // each behind a NUL
}

// Key returns the place of a key in the TOML table at p.
func (p Place) Key(name string) Place {
	p.keys += "\x00" + name
	return p
}

// Index returns the place of an element, counted from 0, in the TOML array at p.
func (p Place) Index(i int) Place { return p.Key(strconv.Itoa(i)) }

// Keys returns the keys and indices that lead to p from the top of its file.
func (p Place) Keys() []string { return strings.Split(p.keys, "\x00")[1:] }

// Moved returns the place that stands to one TOML table as p does to another, and whether p is within that other.
func (p Place) Moved(from, to Place) (Place, bool) {
	rest, within := strings.CutPrefix(p.keys, from.keys)
	to.keys += rest
	return to, within && p.File == from.File && (rest == "" || rest[0] == 0)
}

// String returns as much of "file:line:column" as is known.
func (p Place) String() string {
	s := p.File
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
		if p.Column > 0 {
			s += ":" + strconv.Itoa(p.Column)
		}
	}
	return s
}

// An Error is one mistake.
type Error struct {
	Place
	Message string `json:"message"`
	Hint    string `json:"hint,omitempty"` // what to do about it
	Source  string `json:"-"`              // the line's text, once it has been looked up
}

// Errorf returns a mistake at p.
func (p Place) Errorf(format string, args ...any) *Error {
	return &Error{Place: p, Message: fmt.Sprintf(format, args...)}
}

// Wrap returns err with p as the place of each mistake in it that has none, or nil if err is nil.
func (p Place) Wrap(err error) error {
	list := All(err)
	for i, e := range list {
		if e.File == "" {
			placed := *e
			placed.Place = p
			list[i] = &placed
		}
	}
	return list.Err()
}

// Hintf says what to do, and returns e.
func (e *Error) Hintf(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

// Nearest returns the choice that a wrong name is likely a slip for, or nothing.
func Nearest(wrong string, choices []string) string {
	const longestName = 200
	best, least := "", max(1, (len(wrong)+2)/3)+1
	for _, choice := range choices {
		if len(wrong) > longestName || len(choice) > longestName {
			continue
		}
		d := edlib.OSADamerauLevenshteinDistance(strings.ToLower(wrong), strings.ToLower(choice))
		if d < least && d < max(len(wrong), len(choice)) {
			best, least = choice, d
		}
	}
	return best
}

// Suggest hints at the choice that is nearest to a wrong name, or else lists the choices, and returns e.
func (e *Error) Suggest(wrong string, choices []string) *Error {
	const mostListed = 16
	switch best := Nearest(wrong, choices); {
	case best != "":
		return e.Hintf("did you mean %q?", best)
	case len(choices) > mostListed:
		return e.Hintf("choose from %s and %d more", strings.Join(choices[:mostListed], ", "), len(choices)-mostListed)
	case len(choices) > 0:
		return e.Hintf("choose from %s", strings.Join(choices, ", "))
	}
	return e
}

// Error returns the mistake on one line.
func (e *Error) Error() string {
	s := e.Message
	if e.File != "" {
		s = e.String() + ": " + s
	}
	if e.Hint != "" {
		s += " (" + e.Hint + ")"
	}
	return s
}

// A List gathers mistakes so that all can be shown at once.
type List []*Error

// All returns the mistakes in err, which may be a List, an *Error, joined errors, any other error, or nil.
func All(err error) List {
	var list List
	list.Add(err)
	return list
}

// Add appends the mistakes in err that the list does not have yet.
func (l *List) Add(err error) {
	switch err := err.(type) { //nolint:errorlint // a wrapped mistake is kept as its wrapper's whole text
	case nil:
	case *Error:
		if err != nil && !slices.ContainsFunc(*l, func(e *Error) bool { return *e == *err }) {
			*l = append(*l, err)
		}
	case interface{ Unwrap() []error }:
		for _, e := range err.Unwrap() {
			l.Add(e)
		}
	default:
		l.Add(&Error{Message: err.Error()})
	}
}

// Err returns the list as an error, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

// Unwrap returns each mistake.
func (l List) Unwrap() []error {
	errs := make([]error, len(l))
	for i, e := range l {
		errs[i] = e
	}
	return errs
}

// Error returns the mistakes, one to a line.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, e := range l {
		lines[i] = e.Error()
	}
	return strings.Join(lines, "\n")
}

// Sorted returns the mistakes in order of file and line.
func (l List) Sorted() List {
	return slices.SortedStableFunc(slices.Values(l), func(a, b *Error) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
	})
}
