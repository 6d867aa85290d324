package read

import (
	"encoding/json"
	"errors"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/refig/refig/figures/table"
)

var jsonStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(\{\s*["'}]|\[\s*[-\d"\[\]{])`) })

func extension(name string) string { return path.Ext(strings.TrimSuffix(strings.ToLower(name), ".gz")) }

func isJSONLines(name string) bool {
	return extension(name) == ".jsonl" || extension(name) == ".ndjson"
}

func isJSON(name, text string) bool {
	return extension(name) == ".json" || isJSONLines(name) || jsonStart().MatchString(text[:min(len(text), 1024)])
}

// json reads JSON and JSON Lines.
func (f *file) json(text string) (*table.Table, error) {
	text = quoteNonFinite(text)
	values, err := f.jsonValues(text)
	if err != nil {
		return nil, err
	}
	d := &document{file: f, text: text, index: map[string]int{}}
	switch {
	case len(values) == 0:
		return nil, f.errorf(0, "the file is empty")
	case f.Array != "" && len(values) > 1:
		return nil, f.errorf(0, "the file is JSON Lines, to which array does not apply").Hintf("remove array")
	case len(values) > 1 || isJSONLines(f.name) && values[0].IsObject() && f.Array == "":
		return d.list(values)
	}
	root := values[0]
	members, err := d.members(root)
	if err != nil {
		return nil, err
	}
	var keys, lists []string
	for _, m := range members {
		if m.IsArray() {
			if keys = append(keys, m.key); m.Get("0").IsObject() {
				lists = append(lists, m.key)
			}
		}
	}
	key := f.Array
	switch names, data := root.Get("columns"), root.Get("data"); {
	case key == "" && root.IsArray():
		return d.list(elements(root))
	case key == "" && names.IsArray() && data.Get("0").IsArray(): // pandas' orient="split"
		return d.rows(append([]gjson.Result{names}, elements(data)...), true)
	case key == "" && len(lists) == 0:
		return d.columns(root, members)
	case key == "" && len(lists) > 1:
		return nil, f.errorf(0, "the file has several lists of records: %s", strings.Join(lists, ", ")).Hintf("choose one, as in array = %q", lists[0])
	case key == "":
		key = lists[0]
	}
	for _, m := range members {
		if m.key == key && m.IsArray() {
			return d.list(elements(m.Result))
		}
	}
	return nil, f.errorf(0, "the file has no array %q", key).Suggest(key, keys)
}

// quoteNonFinite puts quotes around the NaN and Infinity that Python writes, which JSON does not have.
func quoteNonFinite(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	var quoted strings.Builder
	inString, done := false, 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"':
			inString = !inString
		case c == '\\':
			i++
		case !inString && (c == 'N' || c == 'I' || c == '-'):
			for _, word := range []string{"NaN", "Infinity", "-Infinity"} {
				if strings.HasPrefix(text[i:], word) {
					quoted.WriteString(text[done:i] + `"` + word + `"`)
					done = i + len(word)
					i = done - 1
				}
			}
		}
	}
	quoted.WriteString(text[done:])
	return quoted.String()
}

// jsonValues checks the text, and returns its top-level values.
func (f *file) jsonValues(text string) ([]gjson.Result, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	var values []gjson.Result
	var raw json.RawMessage
	for {
		err := decoder.Decode(&raw)
		if errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			start, at := int(decoder.InputOffset()), len(strings.TrimRight(text, " \r\n\t"))
			var syntax *json.SyntaxError
			if errors.As(err, &syntax) && errors.As(json.Unmarshal([]byte(text[start:]), &raw), &syntax) {
				at = start + int(syntax.Offset) - 1
			} else {
				err = errors.New("it is cut short")
			}
			return nil, f.errorf(1+strings.Count(text[:at], "\n"), "the file is not valid JSON: %v", err).
				Hintf("JSON has keys and text in double quotes, no comments, and no comma before ] or }")
		}
		end := int(decoder.InputOffset())
		value := gjson.Parse(text[end-len(raw) : end])
		value.Index = end - len(raw)
		if values = append(values, value); len(values) > MaxRows {
			return nil, f.checkSize(len(values), 0)
		}
	}
}

// elements returns an array's elements, or an object's values, each with its place in the text.
func elements(v gjson.Result) (all []gjson.Result) {
	v.ForEach(func(_, element gjson.Result) bool {
		all = append(all, element)
		return true
	})
	return all
}

// A document is a JSON text whose cells are being gathered.
type document struct {
	*file
	text  string
	names []string
	index map[string]int // of names
	cells [][]string     // by column
	// place returns the index in the text of a cell, or of something close to it.
	place func(column, row int) int
}

// A member is a value with its key. The keys of nested objects are joined with dots.
type member struct {
	key string
	gjson.Result
}

const maxJSONDepth = 32

// members flattens an object. Anything else is one member, called value.
func (d *document) members(v gjson.Result) (all []member, err error) {
	err = d.flatten(v, "", 0, func(key string, v gjson.Result) error {
		all = append(all, member{key, v})
		return d.checkSize(len(all), 0)
	})
	return all, err
}

func (d *document) flatten(v gjson.Result, key string, depth int, visit func(string, gjson.Result) error) (err error) {
	switch {
	case !v.IsObject() && depth == 0:
		return visit("value", v)
	case !v.IsObject():
		return visit(key, v)
	case depth == maxJSONDepth:
		return d.errorf(d.line(v.Index), "objects are nested more than %d deep, the limit", maxJSONDepth)
	case depth > 0:
		key += "."
	}
	v.ForEach(func(k, value gjson.Result) bool {
		err = d.flatten(value, key+k.Str, depth+1, visit)
		return err == nil
	})
	return err
}

func (d *document) line(index int) int {
	return 1 + strings.Count(d.text[:min(index, len(d.text))], "\n")
}

// cell spells a value as a CSV file would. An array stays as its JSON text.
func (d *document) cell(v gjson.Result) string {
	switch {
	case v.Type == gjson.String:
		return v.Str
	case v.Type == gjson.Null:
		return ""
	case v.Type == gjson.Number:
		return d.spell(v.Raw)
	}
	return v.Raw
}

// add appends an empty column.
func (d *document) add(name string) int {
	d.index[name] = len(d.names)
	if name = strings.Clone(clean(name)); name == "" {
		name = numbered(len(d.names))
	}
	d.names, d.cells = append(d.names, name), append(d.cells, nil)
	return len(d.names) - 1
}

// table types the gathered cells. A column that ends early is missing from there on.
func (d *document) table(rows int) (*table.Table, error) {
	if err := d.refuseOthers("JSON", "array"); err != nil {
		return nil, err
	}
	picks, err := d.pick(d.names, 0, false)
	if err == nil {
		err = d.checkSize(rows, len(picks))
	}
	if err != nil {
		return nil, err
	}
	return d.build(picks, func(p pick) (*table.Column, error) {
		cells := slices.Grow(d.cells[p.index], rows-len(d.cells[p.index]))[:rows]
		return d.typed(p, cells, func(row int) int { return d.line(d.place(p.index, row)) })
	})
}
