package cache

import (
	"crypto/rand"
	"io/fs"
	"iter"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/refig/refig/pipeline/manifest"
)

func packFolder(family manifest.Key) string { return path.Join(sweeps, string(family)) }

// Packs yields the sound packs of a sweep's points that are not yet in seen, and adds them to it.
func (c *Cache) Packs(family manifest.Key, seen map[string]bool) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for _, name := range c.packNames(family) {
			if seen[name] {
				continue
			}
			if pack := c.use(name); pack != nil {
				seen[name] = true
				if !yield(pack) {
					return
				}
			}
		}
	}
}

func (c *Cache) packNames(family manifest.Key) (names []string) {
	for _, entry := range c.list(packFolder(family)) {
		if name, ours := strings.CutSuffix(entry.Name(), suffix); ours {
			names = append(names, path.Join(packFolder(family), name))
		}
	}
	return names
}

func (c *Cache) list(dir string) []fs.DirEntry {
	if c == nil {
		return nil
	}
	entries, _ := fs.ReadDir(c.root.FS(), dir) // no folder, no entries
	return entries
}

// PutPack stores some finished points of a sweep.
func (c *Cache) PutPack(family manifest.Key, pack []byte) error {
	return c.Put(path.Join(packFolder(family), string(manifest.HashOf(pack))), pack)
}

// Forget drops a sweep's points, so that new results cannot be mixed with old ones. It returns those that it could not drop, as Packs' seen.
func (c *Cache) Forget(family manifest.Key) map[string]bool {
	kept := map[string]bool{}
	for _, name := range c.packNames(family) {
		if c.root.Remove(name+suffix) != nil {
			kept[name] = true
		}
	}
	return kept
}

// Refresh makes the packs that other machines have stored visible on this one.
func (c *Cache) Refresh(family manifest.Key) {
	dir := packFolder(family)
	_ = c.within(dir, func() error { return Refresh(filepath.Join(c.Dir, dir)) }) // then they show a minute later
}

// Refresh changes a folder and changes it back. A client of NFS otherwise goes on showing an old listing for up to a minute.
func Refresh(dir string) error {
	name := filepath.Join(dir, rand.Text()+suffix)
	if err := os.Mkdir(name, 0o700); err != nil {
		return err
	}
	return os.Remove(name)
}
