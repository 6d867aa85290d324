// Package sidecar keeps out/: the records, the sums, and publishing that loses nothing.
package sidecar

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/figures/tablecsv"
	"github.com/refig/refig/pipeline/manifest"
)

// Format is the version of the records that this release writes.
const Format = 1

// A Record says how one figure's files were made. Its paths start at out/.
type Record struct {
	Format   int              `json:"format"`
	Release  string           `json:"refig"`
	Figure   string           `json:"figure"`
	Caption  string           `json:"caption,omitempty"`
	Tables   map[string]Table `json:"tables"`
	Sidecars []Sidecar        `json:"sidecars"`
	Picture  Picture          `json:"picture"`
	Judging  Work             `json:"judging"`
	Claims   []Claim          `json:"claims"`
	// Seal is the hash of all the text before it. It shows damage, such as a merge; it is no proof against forgery.
	Seal manifest.Hash `json:"seal"`

	Damaged bool `json:"-"` // the seal is broken
}

// Work is the inputs of one stage, and their key.
type Work struct {
	Key    manifest.Key    `json:"key"`
	Inputs manifest.Inputs `json:"inputs"`
}

// WorkOf returns the work that has these inputs.
func WorkOf(inputs manifest.Inputs) Work { return Work{inputs.Key(), inputs} }

// A Table is the outcome of one table, published or not.
type Table struct {
	Work
	// Reads names the table behind each input that is one, as figure.table. Names are not hashed.
	Reads map[string]string `json:"reads,omitempty"`
	// Defaults are the model's, which let a refig that lacks the model compare parameters.
	Defaults map[string]string `json:"defaults,omitempty"`
	Hash     manifest.Hash     `json:"hash"`
	Rows     int               `json:"rows"`
	Notes    []string          `json:"notes,omitempty"`
}

// A File is one output.
type File struct {
	Path   string        `json:"path"`
	SHA256 manifest.Hash `json:"sha256"`
}

// A Sidecar is a published table: whole, pruned to the columns in use, or summarized.
type Sidecar struct {
	File
	Table   string             `json:"table"`
	Holds   string             `json:"holds"` // Whole, Pruned or Summary
	Rows    int                `json:"rows"`
	Columns []tablecsv.Heading `json:"columns"`
	Notes   []string           `json:"notes,omitempty"`
	Work
}

// What a sidecar holds of its table.
const (
	Whole   = "whole"
	Pruned  = "pruned"
	Summary = "summary"
)

// A Picture is what was drawn: a file in each format, and the preview that the reviewer's page loads.
type Picture struct {
	Files []File `json:"files"`
	// Width and Height are in points, and zero if the figure draws nothing.
	Width  float64 `json:"width,omitempty"`
	Height float64 `json:"height,omitempty"`
	Work
}

// File returns the path of what was drawn with an extension, such as ".svg", or nothing.
func (p *Picture) File(extension string) string {
	for _, file := range p.Files {
		if strings.HasSuffix(file.Path, extension) {
			return file.Path
		}
	}
	return ""
}

// A Claim is a claim's value and verdict.
type Claim struct {
	Name     string          `json:"name"`
	Says     string          `json:"says,omitempty"`
	Sidecar  string          `json:"sidecar,omitempty"`
	Formula  string          `json:"formula"`
	Where    string          `json:"where,omitempty"`
	Value    json.RawMessage `json:"value"`
	Text     string          `json:"text"`
	TeX      string          `json:"tex"`
	Expected string          `json:"expected,omitempty"`
	Holds    bool            `json:"holds"`
	Source   string          `json:"source,omitempty"`
	Notes    []string        `json:"notes,omitempty"`
}

// JSONValue returns a value as a JSON number, boolean, string or null.
func JSONValue(v table.Value) json.RawMessage {
	switch {
	case v.Missing():
		return json.RawMessage("null")
	case v.Type == table.Text || v.Type == table.Time || math.IsInf(v.Float, 0):
		text, _ := json.Marshal(v.String()) // a string always encodes
		return text
	}
	return v.Append(nil)
}

// Files returns every output that the record lists.
func (r *Record) Files() []File {
	files := slices.Clone(r.Picture.Files)
	for _, s := range r.Sidecars {
		files = append(files, s.File)
	}
	return files
}

const sealKey = `  "seal": "`

// Encode returns the record's file.
func (r *Record) Encode() []byte {
	unsealed := *r
	unsealed.Seal = ""
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(unsealed) // it holds nothing that cannot be encoded
	body := b.Bytes()[:bytes.LastIndex(b.Bytes(), []byte(sealKey))]
	return fmt.Appendf(body, "%s%s\"\n}\n", sealKey, manifest.HashOf(body))
}

// A NewerError reports a record that this release must not interpret or overwrite.
type NewerError struct {
	Format  int    `json:"format"`
	Release string `json:"refig"`
}

func (e *NewerError) Error() string {
	return fmt.Sprintf("the record is in format %d, from refig %s, and this refig reads formats up to %d", e.Format, e.Release, Format)
}

// ParseRecord reads a figure's record, which has LF line ends.
func ParseRecord(figure string, content []byte) (*Record, error) {
	var r Record
	err := json.Unmarshal(content, &r)
	if r.Format > Format { // set even if later fields have other types now
		return nil, &NewerError{r.Format, r.Release}
	}
	switch {
	case err != nil:
		return nil, err
	case r.Format < 1 || r.Release == "":
		return nil, errors.New("it is not a record")
	case r.Figure != figure:
		return nil, fmt.Errorf("it is the record of %q", r.Figure)
	}
	for _, file := range r.Files() {
		if FigureOf(file.Path) != figure || file.Path == RecordPath(figure) {
			return nil, fmt.Errorf("it names %q, which is not one of the figure's files", file.Path)
		}
	}
	end := bytes.LastIndex(content, []byte(sealKey))
	r.Damaged = end < 0 || manifest.HashOf(content[:end]) != r.Seal
	return &r, nil
}
