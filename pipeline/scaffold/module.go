package scaffold

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/refig/refig/figures/code"
	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/pipeline"
)

const moduleLine = "module paper/models\n"

// ownRefig returns the command that runs the module's refig from the project's root.
func (p *project) ownRefig() string { return "go -C " + p.module + " run ." }

// moduleFiles returns a Go module with one model, and a config that draws it; or nothing if the project has such a module.
func (p *project) moduleFiles() (files []file, err error) {
	ours := func(folder string) bool { return p.mentions(path.Join(folder, "go.mod"), code.Module+" v") }
	if p.module, err = p.choose("models", "", ours); err != nil {
		return nil, err
	}
	p.Next = []string{p.ownRefig() + " build", "go -C " + p.module + " test"}
	if ours(p.module) {
		return []file{{path: path.Join(p.module, "go.mod")}}, nil
	}
	if p.Checkout != "" {
		files, err = p.requireCheckout()
	} else {
		files = []file{{"go.mod", moduleLine + "\ngo 1.26.0\n" + requirement}}
		p.Next = append([]string{"go -C " + p.module + " mod tidy"}, p.Next...)
		p.note("If Go cannot download refig, first point the module at a checkout of its source:\n"+
			"  go -C %s mod edit -replace %s=/path/to/refig", p.module, code.Module)
	}
	for _, name := range []string{"main.go", "walk.go", "walk_test.go"} {
		files = append(files, file{name, template(name)})
	}
	for i := range files {
		files[i].path = path.Join(p.module, files[i].path)
	}
	return append(files, file{path.Join(p.Configs, "walk.toml"), template("walk.toml", "@REFIG@", p.ownRefig())}), err
}

const requirement = "\nrequire " + code.Module + " v" + pipeline.Release + "\n"

// requireCheckout returns a go.mod and a go.sum with the checkout's own libraries, so that the module builds at once, even offline.
func (p *project) requireCheckout() ([]file, error) {
	mod, _ := os.ReadFile(filepath.Join(p.Checkout, "go.mod")) // the next test covers a failure
	_, libraries, found := strings.Cut(strings.ReplaceAll(string(mod), "\r", ""), "module "+code.Module+"\n")
	if !found {
		return nil, diag.Place{}.Errorf("%s is not a checkout of refig", p.Checkout).Hintf("name the folder that holds refig's go.mod")
	}
	sums, err := os.ReadFile(filepath.Join(p.Checkout, "go.sum"))
	if err != nil {
		return nil, err
	}
	target, err := p.checkoutFromModule()
	replacement := "\n// CI needs this folder too. Remove the line to use a published release.\n" +
		fmt.Sprintf("replace %s => %q\n", code.Module, filepath.ToSlash(target))
	return []file{{"go.mod", moduleLine + libraries + requirement + replacement}, {"go.sum", string(sums)}}, err
}

// checkoutFromModule returns the checkout's path for go.mod: relative if it was given so, to let the two folders move together.
func (p *project) checkoutFromModule() (string, error) {
	if filepath.IsAbs(p.Checkout) {
		return filepath.EvalSymlinks(p.Checkout)
	}
	target, err := filepath.Abs(p.Checkout)
	if err != nil {
		return "", err
	}
	return filepath.Rel(filepath.Join(p.Dir, p.module), target)
}
