package code

import (
	"maps"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
)

// partsOf registers packages by their imports, and walks from paper/model in a made-up binary.
func partsOf(t *testing.T, imports map[string][]string) (map[string]string, error) {
	before := packages
	t.Cleanup(func() { packages = before })
	packages = map[string]func() (digest, error){}
	for pkg, imported := range imports {
		packages[pkg] = func() (digest, error) { return digest{"hash of " + pkg, imported}, nil } //nolint:unparam // the map fixes the signature
	}
	w := walk{parts: map[string]string{}, seen: map[string]bool{}, build: &debug.BuildInfo{
		Main: debug.Module{Path: "paper"},
		Deps: []*debug.Module{
			{Path: "gonum.org/v1/gonum", Version: "v0.17.0"},
			{Path: "example.org/solver", Version: "v1.0.0", Replace: &debug.Module{Path: "example.org/fork", Version: "v1.0.1"}},
			{Path: "example.org/indirect", Version: "v2.0.0"},
			{Path: "example.org/local", Version: "v1.0.0", Replace: &debug.Module{Path: "../local", Version: "(devel)"}},
		},
	}}
	return w.parts, w.visit("paper/model")
}

func TestPartsFollowImports(t *testing.T) {
	got, err := partsOf(t, map[string][]string{
		"paper/model":  {"math", "paper/helper"},
		"paper/helper": {"gonum.org/v1/gonum/mat"},
		"paper/unused": {"example.org/solver"},
	})
	want := map[string]string{"paper/model": "hash of paper/model", "paper/helper": "hash of paper/helper", "gonum.org/v1/gonum": "v0.17.0"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func TestALibraryBringsThoseThatItMayNeed(t *testing.T) {
	got, err := partsOf(t, map[string][]string{"paper/model": {"example.org/solver/fast"}})
	if err != nil || got["example.org/solver"] != "example.org/fork@v1.0.1" || got["example.org/indirect"] != "v2.0.0" {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestCodeWithNoVersionMustRegister(t *testing.T) {
	for _, pkg := range []string{"paper/helper", "example.org/local/maths"} {
		_, err := partsOf(t, map[string][]string{"paper/model": {pkg}})
		if err == nil || !strings.Contains(err.Error(), pkg+" does not register its source") {
			t.Errorf("importing %s: %v", pkg, err)
		}
	}
	if _, err := partsOf(t, nil); err == nil {
		t.Error("the model's own package need not register")
	}
}

func TestCaller(t *testing.T) {
	callee := func() string { return Caller() }
	if got := []string{callee(), generic[int](callee)}; !slices.Equal(got, []string{Module + "/figures/code", Module + "/figures/code"}) {
		t.Errorf("callers = %q", got)
	}
}

func generic[T any](f func() string) string { return f() }
