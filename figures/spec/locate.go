package spec

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/refig/refig/figures/diag"
)

// A Locator finds the lines of a config's keys. BurntSushi/toml, which reads the values, does not
// keep their positions, so go-toml's syntax tree is walked for them when there is a mistake to show.
type Locator struct {
	content []byte
	offsets map[diag.Place]int
}

// NewLocator indexes a config, as far as it can be parsed.
func NewLocator(content []byte) *Locator {
	l := &Locator{content: plain(content), offsets: map[diag.Place]int{}}
	if len(content) > MaxConfigSize || tooDeep(content) > 0 {
		return l
	}
	var parser unstable.Parser
	parser.Reset(l.content)
	var section diag.Place
	lengths := map[diag.Place]int{} // of each [[array]] so far
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			l.keyValue(section, node)
			continue
		}
		section = diag.Place{}
		for keys := node.Key(); keys.Next(); {
			section = l.mark(section.Key(string(keys.Node().Data)), keys.Node())
			if node.Kind == unstable.ArrayTable && keys.IsLast() {
				lengths[section]++
			}
			if n := lengths[section]; n > 0 {
				section = l.mark(section.Index(n-1), keys.Node())
			}
		}
	}
	return l
}

func (l *Locator) mark(at diag.Place, node *unstable.Node) diag.Place {
	if _, known := l.offsets[at]; !known && node.Raw.Length > 0 {
		l.offsets[at] = int(node.Raw.Offset)
	}
	return at
}

func (l *Locator) keyValue(at diag.Place, node *unstable.Node) {
	for keys := node.Key(); keys.Next(); {
		at = l.mark(at.Key(string(keys.Node().Data)), keys.Node())
	}
	l.value(at, node.Value())
}

func (l *Locator) value(at diag.Place, node *unstable.Node) {
	children := node.Children()
	for i := 0; children.Next(); i++ {
		if child := children.Node(); node.Kind == unstable.Array {
			l.value(l.mark(at.Index(i), child), child)
		} else if child.Kind == unstable.KeyValue {
			l.keyValue(at, child)
		}
	}
}

// Locate gives a mistake its line and column, those of the nearest key that is in the file, and the line's text.
func (l *Locator) Locate(e *diag.Error) {
	if e.Line == 0 {
		offset, at := -1, diag.Place{}
		for _, key := range e.Keys() {
			if found, ok := l.offsets[at.Key(key)]; ok {
				offset, at = found, at.Key(key)
			} else if _, err := strconv.Atoi(key); err != nil { // an index may be of one value that stands for a list
				break
			}
		}
		if offset < 0 {
			return
		}
		before := l.content[:offset]
		e.Line = 1 + bytes.Count(before, []byte("\n"))
		e.Column = 1 + utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:])
	}
	if lines := bytes.SplitN(l.content, []byte("\n"), e.Line+1); e.Line <= len(lines) {
		e.Source = strings.ToValidUTF8(string(lines[e.Line-1]), "\ufffd")
	}
}
