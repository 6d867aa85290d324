// Package cache stores results under the keys of their inputs. Deleting it costs only time.
//
// An entry is written under a name of its own and then renamed, and is never changed, so any number of
// writers can share a cache without locks, on a network file system too. An entry ends in a checksum
// of its name and content, so a damaged or misplaced one is a miss.
package cache

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"github.com/refig/refig/pipeline/manifest"
)

// A Cache is a folder of entries. The nil Cache holds nothing and stores nothing.
type Cache struct {
	Dir  string
	root *os.Root
}

// The folders of a cache, and the start of an unfinished entry's name.
const (
	tables    = "tables"
	sweeps    = "sweeps"
	temporary = ".partial-"
)

// Open returns the cache in dir, creating it if need be.
func Open(dir string) (*Cache, error) {
	_, err := os.Stat(dir)
	created := errors.Is(err, fs.ErrNotExist)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	// A folder that was there already may hold the user's files, which git must go on seeing.
	if _, err := root.Lstat(".gitignore"); err != nil && (created || strings.HasSuffix(dir, Folder)) {
		_ = root.WriteFile(".gitignore", []byte("*\n"), 0o666) // a read-only cache still serves
	}
	return &Cache{Dir: dir, root: root}, nil
}

// Folder is the name of a project's own cache.
const Folder = ".refig"

// Close releases the folder.
func (c *Cache) Close() {
	if c != nil {
		_ = c.root.Close() // nothing is buffered
	}
}

func checksum(name string, content []byte) []byte {
	h := sha256.New()
	h.Write([]byte(name))
	h.Write(content)
	return h.Sum(nil)
}

// Get returns the entry of that name, or nil.
func (c *Cache) Get(name string) []byte {
	if c == nil {
		return nil
	}
	stored, err := c.root.ReadFile(name)
	if err != nil {
		return nil
	}
	end := len(stored) - sha256.Size
	if end < 0 || !bytes.Equal(stored[end:], checksum(name, stored[:end])) {
		_ = c.root.Remove(name) // it is a miss either way
		return nil
	}
	return stored[:end]
}

// use is Get for a result. Its time says when it was last of use, for Trim.
func (c *Cache) use(name string) []byte {
	content := c.Get(name)
	if now := time.Now(); content != nil {
		_ = c.root.Chtimes(name, now, now) // another user's entry just ages
	}
	return content
}

// Put stores an entry.
func (c *Cache) Put(name string, content []byte) error {
	if c == nil {
		return nil
	}
	partial := path.Join(path.Dir(name), temporary+rand.Text())
	file, err := c.root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		if err = c.root.MkdirAll(path.Dir(name), 0o777); err == nil {
			file, err = c.root.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		}
	}
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err == nil {
		_, err = file.Write(checksum(name, content))
	}
	if err = errors.Join(err, file.Close()); err == nil {
		err = c.root.Rename(partial, name)
	}
	if err != nil {
		_ = c.root.Remove(partial) // the write's error is the one to report
	}
	return err
}

// Table returns the entry of a finished table, or nil.
func (c *Cache) Table(key manifest.Key) []byte { return c.use(path.Join(tables, string(key))) }

// PutTable stores a finished table.
func (c *Cache) PutTable(key manifest.Key, content []byte) error {
	return c.Put(path.Join(tables, string(key)), content)
}

// Packs returns every pack of points that is stored for a sweep.
func (c *Cache) Packs(family manifest.Key) [][]byte {
	if c == nil {
		return nil
	}
	dir := path.Join(sweeps, string(family))
	entries, _ := fs.ReadDir(c.root.FS(), dir) // no folder, no packs
	var packs [][]byte
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), temporary) {
			if pack := c.use(path.Join(dir, entry.Name())); pack != nil {
				packs = append(packs, pack)
			}
		}
	}
	return packs
}

// PutPack stores some finished points of a sweep.
func (c *Cache) PutPack(family manifest.Key, pack []byte) error {
	return c.Put(path.Join(sweeps, string(family), string(manifest.HashOf(pack))), pack)
}

// Forget drops a sweep's points, so that new results cannot be mixed with old ones.
func (c *Cache) Forget(family manifest.Key) {
	if c != nil {
		_ = c.root.RemoveAll(path.Join(sweeps, string(family))) // a read-only cache keeps them
	}
}
