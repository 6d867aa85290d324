// Package ci tells a CI service what check or verify found, and where: as GitHub annotations and as JUnit XML.
package ci

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/pipeline"
	"github.com/refig/refig/pipeline/sidecar"
)

// An Outcome is how a command ended.
type Outcome struct {
	Suite    string // the command's name
	Root     string // the project's, if one was found
	Report   *pipeline.Report
	Mistakes diag.List // those that ended the run
	Passes   func(pipeline.State) bool
}

// An item is a figure, a file or the project as a whole, with what was found in it. Its paths start at the repository's root.
type item struct {
	name, file string
	state      pipeline.State
	findings   []finding
	claims     []pipeline.Claim
}

type finding struct {
	diag.Place
	message string
	mistake bool
}

func (o Outcome) items() (items []item) {
	prefix := o.prefix()
	add := func(it item, mistakes diag.List) {
		for _, e := range mistakes {
			it.findings = append(it.findings, finding{e.Place, strings.TrimSpace(e.Message + "\n" + e.Hint), true})
		}
		for i, f := range it.findings {
			if f.File != "" && !filepath.IsAbs(f.File) {
				it.findings[i].File = path.Join(prefix, f.File)
			}
		}
		if it.file != "" {
			it.file = path.Join(prefix, it.file)
		}
		items = append(items, it)
	}
	if len(o.Mistakes) > 0 {
		add(item{name: "project", state: pipeline.Failed}, o.Mistakes)
	}
	for _, f := range o.Report.Figures {
		add(item{f.Name, f.Config, f.State, o.placeReasons(f), f.Claims}, f.Errors)
	}
	for _, f := range o.Report.Files {
		it := item{name: f.Path, file: f.Path, state: f.State}
		for _, reason := range f.Reasons {
			it.findings = append(it.findings, finding{Place: diag.Place{File: f.Path}, message: reason})
		}
		add(it, nil)
	}
	return items
}

// prefix returns the project's folder from the repository's root.
func (o Outcome) prefix() string {
	top, _ := filepath.EvalSymlinks(os.Getenv("GITHUB_WORKSPACE")) // serves where a checkout has no .git
	for dir := o.Root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			top = dir
			break
		}
	}
	if inside, err := filepath.Rel(top, o.Root); err == nil && filepath.IsLocal(inside) {
		return filepath.ToSlash(inside)
	}
	return ""
}

// placeReasons gives each of a figure's reasons the line of its config that it is about, or else the first.
func (o Outcome) placeReasons(f pipeline.Figure) (findings []finding) {
	if len(f.Reasons) == 0 {
		return nil
	}
	name := filepath.FromSlash(f.Config)
	if !filepath.IsAbs(name) {
		name = filepath.Join(o.Root, name)
	}
	content, _ := os.ReadFile(name) // then there is no line to show
	locator := spec.NewLocator(content)
	locate := func(keys []string) diag.Place {
		e := &diag.Error{Place: diag.Place{File: f.Config}}
		for _, key := range keys {
			e.Place = e.Key(key)
		}
		locator.Locate(e)
		return diag.Place{File: f.Config, Line: e.Line, Column: e.Column}
	}
	for _, reason := range f.Reasons {
		place := diag.Place{File: f.Config}
		for _, keys := range keysOf(f, reason) {
			if place = locate(keys); place != locate(keys[:len(keys)-1]) { // the key itself is there
				break
			}
		}
		place.Line = cmp.Or(place.Line, 1)
		findings = append(findings, finding{Place: place, message: reason})
	}
	return findings
}

// keysOf returns the paths of the keys that a reason may be about, the likeliest first.
// A reason reads "STAGE: INPUT what happened", and no stage's name holds a colon.
func keysOf(f pipeline.Figure, reason string) [][]string {
	stage, change, _ := strings.Cut(reason, ": ")
	if i := slices.IndexFunc(f.Claims, func(c pipeline.Claim) bool { return stage == "claim "+c.Name || reason == c.Falsehood() }); i >= 0 {
		return [][]string{{"claim", f.Claims[i].Name}}
	}
	label, _, _ := strings.Cut(change, " ")
	keys := strings.Split(label, ".")
	for i, key := range keys {
		if n, err := strconv.Atoi(key); err == nil { // inputs count from 1
			keys[i] = strconv.Itoa(n - 1)
		}
	}
	switch file := "data/" + path.Base(stage); {
	case stage == "picture":
		return [][]string{keys}
	case stage == "claims":
		return [][]string{append([]string{"claim"}, keys...)}
	case strings.HasSuffix(file, ".csv") && sidecar.FigureOf(file) == f.Name:
		name := strings.TrimSuffix(strings.TrimPrefix(file, "data/"+f.Name+"."), ".csv")
		tables := [][]string{{"data", name}}
		for i := strings.LastIndexByte(name, '-'); i > 0; i = strings.LastIndexByte(name[:i], '-') { // a summary has a suffix
			tables = append(tables, []string{"data", name[:i]})
		}
		return tables
	case label == "file":
		return [][]string{{"data", stage, "file"}, {"data", stage, "inputs"}}
	case change == "":
		return nil
	}
	return [][]string{{"data", stage, "params", label}, append([]string{"data", stage}, keys...)}
}
