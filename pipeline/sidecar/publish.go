package sidecar

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refig/refig/pipeline/disk"
	"github.com/refig/refig/pipeline/manifest"
)

// An Output is a file to publish.
type Output struct {
	File
	Content []byte
}

// NewOutput returns the output that has this content.
func NewOutput(path string, content []byte) Output {
	return Output{File{path, manifest.HashOf(content)}, content}
}

// A Rescue is a file that was in the way and was not refig's, and where it is now. Both start at the project's root.
type Rescue struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A move is one step of a plan: a staged file takes the place of Path or, if there is none, Path goes.
type move struct {
	Path   string
	Staged string
	Owned  []manifest.Hash
}

// Publish writes and removes files as one change. All is first staged, then a plan is written, and only then is
// anything replaced; so a full disk changes nothing, and Finish completes what a kill interrupted.
// The caller holds the project's lock.
func (f *Folder) Publish(write []Output, remove []string) ([]Rescue, error) {
	if len(write)+len(remove) == 0 {
		return nil, nil
	}
	var plan []move
	for _, name := range remove {
		plan = append(plan, move{Path: name, Owned: f.owned(name)})
	}
	prefix := rand.Text()
	stage := func(name string, content []byte) error {
		return os.WriteFile(f.onDisk(staging, name), content, 0o666)
	}
	if err := os.MkdirAll(f.onDisk(staging), 0o777); err != nil {
		return nil, f.cannotWrite("", err)
	}
	for i, output := range write {
		staged := fmt.Sprint(prefix, "-", i)
		if err := stage(staged, output.Content); err != nil {
			return nil, f.cannotWrite(output.Path, err)
		}
		plan = append(plan, move{output.Path, staged, slices.Concat(f.owned(output.Path), []manifest.Hash{output.SHA256})})
	}
	encoded, _ := json.Marshal(plan) // plain strings always encode
	if err := stage(prefix+planSuffix, encoded); err != nil {
		return nil, f.cannotWrite("", err)
	}
	return f.apply(prefix+planSuffix, plan)
}

const planSuffix = ".plan"

func (f *Folder) onDisk(names ...string) string { return f.root.Path(f.Path(path.Join(names...))) }

func (f *Folder) cannotWrite(name string, err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return fmt.Errorf("cannot write %s: %w", f.Path(name), err)
}

// apply carries out a plan, and can do so again after an interruption.
func (f *Folder) apply(name string, plan []move) (rescues []Rescue, err error) {
	for _, m := range plan {
		target := f.onDisk(m.Path)
		if staged, err := os.Lstat(f.onDisk(staging, m.Staged)); m.Staged != "" && (err != nil || !staged.Mode().IsRegular()) {
			continue // done already
		}
		if foreign(target, m) {
			to, err := f.rescue(m.Path)
			if err != nil {
				return rescues, f.cannotWrite(Rescued, err)
			}
			rescues = append(rescues, Rescue{f.Path(m.Path), f.Path(to)})
		}
		if m.Staged == "" {
			if err = os.Remove(target); errors.Is(err, fs.ErrNotExist) {
				err = nil
			}
		} else if err = os.MkdirAll(filepath.Dir(target), 0o777); err == nil {
			err = os.Rename(f.onDisk(staging, m.Staged), target)
		}
		if err != nil {
			return rescues, f.cannotWrite(m.Path, err)
		}
	}
	return rescues, os.Remove(f.onDisk(staging, name))
}

// foreign reports whether something is at target that refig did not write. Records and sums are simply rewritten.
func foreign(target string, m move) bool {
	info, err := os.Lstat(target)
	if err != nil {
		return false
	}
	if !info.Mode().IsRegular() || info.Size() > disk.MaxFileSize {
		return true
	}
	if m.Path == Sums || IsRecord(m.Path) {
		return false
	}
	content, err := os.ReadFile(target)
	return err != nil || !slices.ContainsFunc(m.Owned, disk.SumOf(content).Is)
}

// rescue moves a file into rescued/, under a name that nothing there has.
func (f *Folder) rescue(name string) (string, error) {
	f.moving.Lock()
	defer f.moving.Unlock()
	if err := os.MkdirAll(f.onDisk(Rescued), 0o777); err != nil {
		return "", err
	}
	to, extension := path.Join(Rescued, path.Base(name)), path.Ext(name)
	for stem, n := strings.TrimSuffix(to, extension), 2; ; n++ {
		if _, err := os.Lstat(f.onDisk(to)); err != nil {
			return to, os.Rename(f.onDisk(name), f.onDisk(to))
		}
		to = fmt.Sprintf("%s.%d%s", stem, n, extension)
	}
}

// Finish completes the changes that were planned but interrupted, and clears away all else that was staged.
func (f *Folder) Finish() (rescues []Rescue, err error) {
	entries, err := os.ReadDir(f.onDisk(staging))
	if err != nil {
		return nil, nil //nolint:nilerr // nothing was staged
	}
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), planSuffix) || !entry.Type().IsRegular() {
			continue
		}
		var plan []move
		content, _ := os.ReadFile(f.onDisk(staging, entry.Name())) // half a plan is no plan
		if json.Unmarshal(content, &plan) != nil || slices.ContainsFunc(plan, move.strays) {
			continue
		}
		rescued, err := f.apply(entry.Name(), plan)
		rescues = append(rescues, rescued...)
		if err != nil {
			return rescues, err
		}
	}
	return rescues, os.RemoveAll(f.onDisk(staging))
}

// strays reports whether a move, read from disk, touches what refig never would.
func (m move) strays() bool {
	return FigureOf(m.Path) == "" && !slices.Contains([]string{Sums, Numbers, Page}, m.Path) || strings.ContainsAny(m.Staged, `./\:`)
}
