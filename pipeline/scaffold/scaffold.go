// Package scaffold starts a project in a folder that may already hold other work.
// It creates files and adds to .gitattributes, and never replaces anything.
package scaffold

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/pipeline"
)

//go:embed templates
var templates embed.FS

// Options say what to start, and where.
type Options struct {
	Dir          string // created if need be
	Configs, Out string // folders inside Dir; by default, free ones are chosen
	Model        bool   // add a Go module with a model and its own main
	Checkout     string // a folder of refig's source for that module to build against
}

// A Result says what was done. Its paths start at Options.Dir.
type Result struct {
	Changes []Change
	Notes   []string
	Next    []string // the commands that build the project
}

// A Change is what became of one file.
type Change struct {
	Verb string // "created", "extended" or "kept"
	Path string
}

// A project is one call of Init.
type project struct {
	Options
	Result
	root    fs.FS
	started bool   // it has figures already, and needs no example
	module  string // the Go module's folder
}

// A file is one to create.
type file struct{ path, content string }

// Init writes whatever of a small working project the folder lacks. After an error, the result says what was written before it.
func Init(options Options) (Result, error) {
	dir, err := filepath.Abs(options.Dir)
	if err != nil {
		return Result{}, err
	}
	options.Dir = dir
	p := &project{Options: options, root: os.DirFS(dir)}
	if err := p.chooseFolders(); err != nil {
		return Result{}, err
	}
	files, err := p.files()
	if err != nil {
		return Result{}, err
	}
	err = p.write(files)
	p.noteIgnored()
	return p.Result, err
}

func (p *project) files() ([]file, error) {
	files := []file{{spec.SettingsFile, p.settings()}}
	if !p.started {
		files = append(files,
			file{path.Join(p.Configs, "example.toml"), template("example.toml", "@DATA@", strconv.Quote(p.exampleData()))},
			file{p.exampleData(), template("example.csv")})
	}
	refig := "go run " + code.Module + "/cmd/refig@v" + pipeline.Release
	p.Next = []string{"refig build"}
	if p.Model {
		module, err := p.moduleFiles()
		if err != nil {
			return nil, err
		}
		files = append(files, module...)
		refig = p.ownRefig()
	}
	return append(files, p.workflow(refig)), nil
}

func (p *project) note(format string, args ...any) {
	p.Notes = append(p.Notes, fmt.Sprintf(format, args...))
}

func (p *project) exampleData() string { return path.Join(p.Configs, "data", "example.csv") }

func (p *project) settings() string {
	folders := ""
	if p.Configs != "configs" {
		folders += fmt.Sprintf("configs = %q\n", p.Configs)
	}
	if p.Out != "out" {
		folders += fmt.Sprintf("out     = %q\n", p.Out)
	}
	return template("refig.toml") + folders
}

// template returns a file of templates/ with each old text replaced by the new one after it.
func template(name string, oldNew ...string) string {
	content, err := templates.ReadFile("templates/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return strings.NewReplacer(oldNew...).Replace(string(content))
}

func (p *project) write(files []file) error {
	alone := p.free(".") // the project has its folder to itself
	if err := os.MkdirAll(p.Dir, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(p.Dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		if err := root.MkdirAll(path.Dir(f.path), 0o777); err != nil {
			return err
		}
		if err := p.put(root, f, "created", os.O_CREATE|os.O_EXCL); err != nil {
			return err
		}
	}
	return p.keepLineEnds(root, alone)
}

func (p *project) put(root *os.Root, f file, verb string, flags int) error {
	w, err := root.OpenFile(f.path, os.O_WRONLY|flags, 0o666)
	if errors.Is(err, fs.ErrExist) {
		p.Changes = append(p.Changes, Change{"kept", f.path})
		return nil
	}
	if err != nil {
		return err
	}
	p.Changes = append(p.Changes, Change{verb, f.path})
	_, err = w.WriteString(f.content)
	return errors.Join(err, w.Close())
}
