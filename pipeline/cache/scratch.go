package cache

import (
	"crypto/rand"
	"os"
	"path"
	"path/filepath"
	"time"
)

// A Scratch is a folder in the cache for one run's own use, which only its owner can enter.
type Scratch struct {
	Dir    string // absolute
	closed chan struct{}
}

// Scratch makes a scratch folder, and keeps it from seeming abandoned until it is kept or removed.
func (c *Cache) Scratch() (*Scratch, error) {
	name := path.Join(partials, rand.Text()+suffix)
	if err := c.within(partials, func() error { return c.root.Mkdir(name, 0o700) }); err != nil {
		return nil, err
	}
	s := &Scratch{filepath.Join(c.Dir, name), make(chan struct{})}
	go func() {
		for {
			select {
			case <-s.closed:
				return
			case now := <-time.After(abandonedEntry):
				_ = os.Chtimes(s.Dir, now, now) // it may have been cleaned away
			}
		}
	}()
	return s, nil
}

// Keep leaves the folder for the user to look at, until a later run finds it abandoned.
func (s *Scratch) Keep() { close(s.closed) }

// Remove deletes the folder.
func (s *Scratch) Remove() {
	s.Keep()
	_ = os.RemoveAll(s.Dir) // else Tidy will
}
