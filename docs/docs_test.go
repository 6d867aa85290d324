// These tests keep the manual true. With -update, as in "make docs", they rewrite what is generated.
package docs_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/refig/refig/figures/models"
	"github.com/refig/refig/pipeline/reference"
)

var update = flag.Bool("update", false, "rewrite the generated parts of the pages, and the gallery's pictures")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	must(t, err)
	return string(content)
}

// keep compares a page with what it should hold, or rewrites it.
func keep(t *testing.T, page, want string) {
	t.Helper()
	if got := read(t, page); got != want && *update {
		must(t, os.WriteFile(page, []byte(want), 0o666))
	} else if got != want {
		t.Errorf("%s is out of date; run make docs\n%s", page, diff.Diff(page, []byte(got), "now", []byte(want)))
	}
}

var generated = regexp.MustCompile(`(?s)<!-- generated: (\S+) -->\n.*?<!-- end -->`)

// fill keeps each marked part of a page equal to what generate returns for its name.
func fill(t *testing.T, page string, generate func(name string) string) {
	t.Helper()
	text := read(t, page)
	if !generated.MatchString(text) {
		t.Fatalf("%s has no generated part", page)
	}
	keep(t, page, generated.ReplaceAllStringFunc(text, func(part string) string {
		name := generated.FindStringSubmatch(part)[1]
		return "<!-- generated: " + name + " -->\n\n" + strings.TrimSpace(generate(name)) + "\n\n<!-- end -->"
	}))
}

func TestModels(t *testing.T) {
	fill(t, "models.md", func(string) string { return reference.ModelsMarkdown(models.All()) })
}
