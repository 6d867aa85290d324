package code

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

const program = `// Package p is an example.
package p

import (
	"math"
	other "example.org/other"
)

const note = ` + "`two\nlines`" + `

func f(x float64) float64 {
	return 2*math.Sqrt(x) + other.G("// no comment") // the formula
}
`

// folder returns a package of p.go and further files, given as name and content in turn.
func folder(source string, more ...string) fstest.MapFS {
	files := fstest.MapFS{"p.go": {Data: []byte(source)}}
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func edited(old, replacement string) fstest.MapFS {
	return folder(strings.ReplaceAll(program, old, replacement))
}

func mustScan(t *testing.T, files fstest.MapFS) digest {
	t.Helper()
	d, err := scan(files)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestWhatKeepsAHash(t *testing.T) {
	want := mustScan(t, folder(program)).hash
	for name, files := range map[string]fstest.MapFS{
		"a comment":            edited("the formula", "reworded"),
		"a block comment":      edited("2*", "2 /* twice */ *"),
		"indentation":          edited("\t", "    "),
		"blank lines":          edited("\n\n", "\n\n\n"),
		"a broken line":        edited(" + ", " +\n\t\t"),
		"a call over lines":    edited("Sqrt(x)", "Sqrt(\n\t\tx,\n\t)"),
		"a body on one line":   edited(" // the formula\n}", " }"),
		"CRLF":                 edited("\n", "\r\n"),
		"a byte-order mark":    folder("\ufeff" + program),
		"no last line end":     folder(strings.TrimSpace(program)),
		"a test":               folder(program, "p_test.go", "package p\nfunc TestF() {}"),
		"a file of comments":   folder(program, "doc.go", "// More words.\npackage p\n"),
		"a macOS archive file": folder(program, "._p.go", "\x00\x05var"),
	} {
		if mustScan(t, files).hash != want {
			t.Errorf("%s changes the hash", name)
		}
	}
}

func TestWhatChangesAHash(t *testing.T) {
	seen := map[string]string{}
	for name, files := range map[string]fstest.MapFS{
		"nothing":            folder(program),
		"a number":           edited("2*", "3*"),
		"an operator":        edited(" + ", " - "),
		"a name":             edited("Sqrt", "Cbrt"),
		"a string":           edited("no comment", "a comment"),
		"a raw string":       edited("two\n", "two \n"),
		"an import":          edited("example.org", "example.com"),
		"a line end":         edited("return ", "return\n"),
		"a token's boundary": edited("x float64", "xfloat64"),
		"a build constraint": folder("//go:build linux\n\n" + program),
		"another file":       folder(program, "q.go", "package p\nvar q = 1"),
		"data":               folder(program, "data/a.txt", "1\n"),
		"data's line ends":   folder(program, "data/a.txt", "1\r\n"),
		"data's name":        folder(program, "data/b.txt", "1\n"),
	} {
		hash := mustScan(t, files).hash
		if seen[hash] != "" {
			t.Errorf("changing %s and changing %s give one hash", name, seen[hash])
		}
		seen[hash] = name
	}
}

func TestImportsAreFound(t *testing.T) {
	if got := mustScan(t, folder(program)).imports; !slices.Equal(got, []string{"math", "example.org/other"}) {
		t.Errorf("imports = %q", got)
	}
}

func TestEmbeddedDataMustBeListed(t *testing.T) {
	for _, pattern := range []string{"weights.txt", "*.txt", `"weights.txt"`, "all:weights.txt"} {
		source := program + "\n//go:embed " + pattern + "\nvar weights string\n"
		mustScan(t, folder(source, "weights.txt", "1"))
		if _, err := scan(folder(source)); err == nil || !strings.Contains(err.Error(), "p.go embeds") {
			t.Errorf("with %s left out: %v", pattern, err)
		}
	}
}
