package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/spec"
	"github.com/refig/refig/pipeline/sidecar"
)

// chooseFolders settles where configs and results go: as refig.toml says, as asked, or wherever there is room.
func (p *project) chooseFolders() error {
	for _, given := range []*string{&p.Configs, &p.Out} {
		if *given == "" {
			continue
		}
		if !filepath.IsLocal(*given) || filepath.Clean(*given) == "." {
			return fmt.Errorf("%s is not a folder inside the project", *given)
		}
		*given = filepath.ToSlash(filepath.Clean(*given))
	}
	content, err := fs.ReadFile(p.root, spec.SettingsFile)
	if err == nil {
		return p.adoptSettings(content)
	}
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if p.Configs, err = p.choose("configs", p.Configs, p.holdsFigures); err != nil {
		return err
	}
	if p.Out, err = p.choose("out", p.Out, p.holdsResults); err != nil {
		return err
	}
	if strings.HasPrefix(p.Configs+"/", p.Out+"/") {
		return fmt.Errorf("results need a folder of their own, but %s/ would hold the configs too", p.Out)
	}
	p.started = p.holdsFigures(p.Configs)
	return nil
}

func (p *project) adoptSettings(content []byte) error {
	settings, err := spec.ParseSettings(content)
	if err != nil {
		return err
	}
	if p.Configs != "" && p.Configs != settings.Configs || p.Out != "" && p.Out != settings.Out {
		return settings.At.Errorf("the project already keeps its configs in %s/ and its results in %s/", settings.Configs, settings.Out).
			Hintf("to move them, set configs and out in that file")
	}
	p.Configs, p.Out = settings.Configs, settings.Out
	p.started = len(p.configsIn(p.Configs)) > 0
	return nil
}

// choose returns the given folder, or the first of usual, figure-usual, figure-usual-2… that is free or refig's own.
func (p *project) choose(usual, given string, ours func(folder string) bool) (string, error) {
	usable := func(folder string) bool { return p.free(folder) || ours(folder) }
	if given != "" && !usable(given) {
		return "", diag.Place{}.Errorf("%s already holds something else", given).Hintf("name a new or empty folder, or leave out --%s", usual)
	}
	if given != "" {
		return given, nil
	}
	const mostTries = 100
	folder := usual
	for n := 1; !usable(folder); n++ {
		folder = "figure-" + usual
		if n > 1 {
			folder += fmt.Sprint("-", n)
		}
		if n > mostTries {
			return "", fmt.Errorf("cannot find a free folder in place of %s/", usual)
		}
	}
	if folder != usual {
		p.note("%s already holds something else, so refig uses %s/.", usual, folder)
	}
	return folder, nil
}

// free reports whether a folder is absent or empty. A link is not free: it belongs to whoever made it.
func (p *project) free(folder string) bool {
	info, err := fs.Lstat(p.root, folder)
	if err != nil || !info.IsDir() {
		return errors.Is(err, fs.ErrNotExist)
	}
	entries, err := fs.ReadDir(p.root, folder)
	return err == nil && !slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name()[0] != '.' })
}

func (p *project) configsIn(folder string) []string {
	entries, _ := fs.ReadDir(p.root, folder) // what cannot be listed holds no config
	var names []string
	for _, entry := range entries {
		if strings.EqualFold(path.Ext(entry.Name()), ".toml") {
			names = append(names, path.Join(folder, entry.Name()))
		}
	}
	return names
}

// holdsFigures tells refig's configs from another tool's TOML: one of them declares a table and has no mistake.
func (p *project) holdsFigures(folder string) bool {
	return slices.ContainsFunc(p.configsIn(folder), func(name string) bool {
		content, _ := fs.ReadFile(p.root, name) // what cannot be read declares nothing
		figure, err := spec.ParseFigure("figure", name, content, nil)
		return err == nil && len(figure.Data) > 0
	})
}

func (p *project) holdsResults(folder string) bool {
	return p.mentions(path.Join(folder, sidecar.Numbers), `\refignumber`)
}

func (p *project) mentions(name, text string) bool {
	content, err := fs.ReadFile(p.root, name)
	return err == nil && bytes.Contains(content, []byte(text))
}
