// Package manifest lists what a result depends on. One list gives both the
// result's key and, set beside an older list, the reasons why it is stale.
package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/code"
)

// A Key is the SHA-256 of a result's inputs: it names the work.
type Key string

// A Hash is the SHA-256 of some content: it names the outcome.
type Hash string

// HashOf returns the hash of content.
func HashOf(content []byte) Hash {
	sum := sha256.Sum256(content)
	return Hash(hex.EncodeToString(sum[:]))
}

// The kinds of input that a label may begin with. Any other label is a key of the config.
const (
	Param   = "params."
	Code    = "code "
	Library = "library "
	File    = "file "
	Table   = "table "
	Sidecar = "sidecar "
	Values  = "values."  // a column typed in the config, whose value is a hash
	Preview = "preview " // what only the reviewer's page shows of a figure
)

// Tools is the label of what a command's version probe printed.
const Tools = "tools"

// Inputs holds each input's value by its label.
type Inputs map[string]string

// Key returns the key of the inputs.
func (in Inputs) Key() Key {
	var b []byte
	for _, label := range slices.Sorted(maps.Keys(in)) {
		for _, s := range [2]string{label, in[label]} {
			b = append(append(strconv.AppendInt(b, int64(len(s)), 10), ':'), s...)
		}
	}
	return Key(HashOf(b))
}

// OfCode returns the inputs that stand for a package's code and all that it uses.
func OfCode(pkg string) (Inputs, error) {
	parts, err := code.Parts(pkg)
	in := Inputs{}
	for path, value := range parts {
		if code.Registered(path) {
			in[Code+strings.TrimPrefix(path, code.Module+"/")] = value
		} else {
			in[Library+path] = value
		}
	}
	return in, err
}

// IsCode reports whether a label stands for code: refig's, a model's or a library's.
func IsCode(label string) bool {
	return strings.HasPrefix(label, Code) || strings.HasPrefix(label, Library)
}

// Only returns the inputs whose labels match.
func (in Inputs) Only(match func(label string) bool) Inputs {
	matching := Inputs{}
	for label, value := range in {
		if match(label) {
			matching[label] = value
		}
	}
	return matching
}

// Without returns the inputs whose labels do not match.
func (in Inputs) Without(match func(label string) bool) Inputs {
	return in.Only(func(label string) bool { return !match(label) })
}

// SameButForCode reports whether two lists differ in nothing but code.
func (in Inputs) SameButForCode(other Inputs) bool {
	return maps.Equal(in.Without(IsCode), other.Without(IsCode))
}
