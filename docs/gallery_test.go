package docs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/refig/refig/figures/canvas"
	"github.com/refig/refig/figures/chart"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/pipeline/cli"
)

func TestGallery(t *testing.T) {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("gallery")))
	var said strings.Builder
	if cli.Run(t.Context(), []string{"-C", dir, "build"}, &said, &said) != 0 {
		t.Fatal(said.String())
	}
	shown := map[string]bool{"linear": true}
	fill(t, "gallery.md", func(name string) string {
		shown[name] = true
		picture := []byte(read(t, filepath.Join(dir, "out", name+".svg")))
		kept := "gallery/" + name + ".svg"
		if old, _ := os.ReadFile(kept); !canvas.Same("svg", old, picture) && *update {
			must(t, os.WriteFile(kept, picture, 0o666))
		} else if !canvas.Same("svg", old, picture) {
			t.Errorf("%s is no longer what its config draws; run make docs, and look at it", kept)
		}
		config := read(t, "gallery/configs/"+name+".toml")
		figure, err := spec.ParseFigure(name, name, []byte(config), nil)
		must(t, err)
		side := ` align="right"`
		if len(figure.Panels)+len(figure.Facet) > 0 {
			side = ""
		}
		return fmt.Sprintf("<img src=%q alt=\"The %s example\"%s>\n\n```toml\n%s```\n\n<br clear=\"all\">", kept, name, side, config)
	})

	wanted := append(choices[chart.Layer]("Mark"), choices[chart.Axis]("Scale")...)
	configs, err := os.ReadDir("gallery/configs")
	must(t, err)
	for _, config := range configs {
		wanted = append(wanted, strings.TrimSuffix(config.Name(), ".toml"))
	}
	for _, name := range wanted {
		if !shown[name] {
			t.Errorf("gallery.md does not show %s", name)
		}
	}
}

func choices[T any](field string) []string {
	f, _ := reflect.TypeFor[T]().FieldByName(field)
	return strings.Split(f.Tag.Get("enum"), "|")
}
