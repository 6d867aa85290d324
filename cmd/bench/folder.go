package main

import (
	"bufio"
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/template"
	"time"
)

// assets holds the peers' scripts, and the templates of configs and build files.
//
//go:embed jobs
var assets embed.FS

// A folder is where one job runs.
type folder string

// An action prepares or inspects a folder.
type action func(f folder) error

func (f folder) path(name string) string { return filepath.Join(string(f), filepath.FromSlash(name)) }

func (f folder) do(actions []action) error {
	for _, act := range actions {
		if err := act(f); err != nil {
			return err
		}
	}
	return nil
}

// run times a command, whose words are split at spaces. No shell takes part.
func (f folder) run(line string) (sample, error) {
	words := strings.Fields(line)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = string(f)
	start := time.Now()
	output, err := command.CombinedOutput()
	wall := time.Since(start)
	if err != nil {
		return sample{}, fmt.Errorf("%s: %w\n%s", line, err, output)
	}
	return sample{wall, peakMemory(command.ProcessState)}, nil
}

// write streams a file. This process must stay small: Linux counts its peak memory toward each child's.
func (f folder) write(name string, fill func(w *bufio.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		return err
	}
	file, err := os.Create(f.path(name))
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	return errors.Join(fill(w), w.Flush(), file.Close())
}

func copyScripts(f folder) error {
	scripts, err := fs.Sub(assets, "jobs/peers")
	if err != nil {
		return err
	}
	return os.CopyFS(string(f), scripts)
}

// render writes a template of jobs/ to the named file.
func render(source, name string, data any) action {
	return func(f folder) error {
		t, err := template.ParseFS(assets, "jobs/"+source)
		if err != nil {
			return err
		}
		return f.write(name, func(w *bufio.Writer) error { return t.Execute(w, data) })
	}
}

// config writes a figure's config, which the peers read too.
func config(source, figure string, data any) action {
	return render(source+".toml", "configs/"+figure+".toml", data)
}

func execute(line string) action {
	return func(f folder) error {
		_, err := f.run(line)
		return err
	}
}

func remove(names ...string) action {
	return func(f folder) (err error) {
		for _, name := range names {
			err = errors.Join(err, os.RemoveAll(f.path(name)))
		}
		return err
	}
}

// holds checks that a file has some text in it.
func holds(name, text string) action {
	return func(f folder) error {
		content, err := os.ReadFile(f.path(name))
		if err == nil && !bytes.Contains(content, []byte(text)) {
			return fmt.Errorf("%s does not hold %q", name, text)
		}
		return err
	}
}
