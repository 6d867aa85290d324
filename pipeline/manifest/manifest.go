// Package manifest lists what a result depends on. One list gives both the
// result's key and, set beside an older list, the reasons why it is stale.
package manifest

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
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
)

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

// Split returns the inputs whose labels match, and the rest.
func (in Inputs) Split(match func(label string) bool) (matching, rest Inputs) {
	matching, rest = Inputs{}, Inputs{}
	for label, value := range in {
		if match(label) {
			matching[label] = value
		} else {
			rest[label] = value
		}
	}
	return matching, rest
}

// Changes says, in order of label, how the inputs differ from older ones: "gamma 30 → 31".
func (in Inputs) Changes(old Inputs) []string {
	both := Inputs{}
	maps.Copy(both, old)
	maps.Copy(both, in)
	var changes, consequences []string
	for _, label := range slices.Sorted(maps.Keys(both)) {
		was, had := old[label]
		now, has := in[label]
		name := strings.TrimPrefix(label, Param)
		hashed := slices.ContainsFunc([]string{Code, File, Table, Sidecar, "values."}, func(kind string) bool { return strings.HasPrefix(label, kind) })
		switch {
		case had && has && was == now:
		case had != has && IsCode(label):
			consequences = append(consequences, name+map[bool]string{true: " added", false: " removed"}[has])
		case !had && in.part(label, old) != "":
			changes = append(changes, in.part(label, old)+" added")
		case !has && old.part(label, in) != "":
			changes = append(changes, old.part(label, in)+" removed")
		case hashed && had && has:
			changes = append(changes, name+" changed")
		case hashed && has:
			changes = append(changes, name+" added")
		case !has:
			changes = append(changes, name+" removed")
		case !had:
			changes = append(changes, fmt.Sprintf("%s set to %s", name, brief(now, 0)))
		default:
			from := divergence(was, now)
			changes = append(changes, fmt.Sprintf("%s %s → %s", name, brief(was, from), brief(now, from)))
		}
	}
	if changes == nil { // code comes and goes with the imports or the keys that call for it
		return consequences
	}
	return slices.Compact(changes)
}

// part returns the largest part of a config, such as "layer.2", that holds a label and others too, and that other lacks altogether.
func (in Inputs) part(label string, other Inputs) string {
	if strings.HasPrefix(label, Param) || strings.HasPrefix(label, File) || strings.HasPrefix(label, Sidecar) {
		return ""
	}
	count := func(inputs Inputs, prefix string) (n int) {
		for label := range inputs {
			if strings.HasPrefix(label, prefix) {
				n++
			}
		}
		return n
	}
	for i, c := range label {
		if c == '.' && count(other, label[:i+1]) == 0 && count(in, label[:i+1]) > 1 {
			return label[:i]
		}
	}
	return ""
}

const briefLength = 60

// divergence returns where to start showing two texts so that their first difference is in view.
func divergence(a, b string) int {
	x, y, same := []rune(a), []rune(b), 0
	for same < min(len(x), len(y)) && x[same] == y[same] {
		same++
	}
	if same < briefLength*3/4 {
		return 0
	}
	return same - briefLength/3
}

func brief(text string, from int) string {
	runes := []rune(text)[from:]
	if len(runes) > briefLength {
		runes = append(runes[:briefLength], '…')
	}
	if from > 0 {
		return "…" + string(runes)
	}
	return string(runes)
}
