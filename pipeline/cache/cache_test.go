package cache

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/refig/refig/pipeline/manifest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *Cache {
	t.Helper()
	c, err := Open(dir)
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

func key(i int) manifest.Key { return manifest.Inputs{"i": fmt.Sprint(i)}.Key() }

func tableFile(c *Cache, i int) string { return filepath.Join(c.Dir, tables, string(key(i))+suffix) }

func TestDamagedEntryIsAMissUntilRewritten(t *testing.T) {
	c, content := open(t, t.TempDir()), []byte("some rows")
	must(t, c.PutTable(key(1), content))
	sound, err := os.ReadFile(tableFile(c, 1))
	must(t, err)
	for i := range sound {
		flipped := bytes.Clone(sound)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{flipped, sound[:i]} {
			must(t, os.WriteFile(tableFile(c, 1), damaged, 0o600))
			if got := c.Table(key(1)); got != nil {
				t.Fatalf("damage at byte %d gave %q", i, got)
			}
		}
	}
	must(t, os.WriteFile(tableFile(c, 2), sound, 0o600))
	if c.Table(key(2)) != nil {
		t.Error("an entry served under another key")
	}
	must(t, c.PutTable(key(1), content))
	if !bytes.Equal(c.Table(key(1)), content) {
		t.Error("the entry was not mended")
	}
}

func TestReadersNeverSeeHalfAnEntry(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for w := range 8 {
		c := open(t, dir)
		writers.Go(func() {
			for i := range 20 {
				if err := c.PutTable(key(0), bytes.Repeat([]byte{byte(w)}, 20_000)); err != nil && runtime.GOOS != "windows" {
					t.Error(err)
				}
				if got := c.Table(key(0)); runtime.GOOS != "windows" && (len(got) != 20_000 || got[0] != got[len(got)-1]) {
					t.Errorf("read %d bytes", len(got))
				}
				if err := c.PutPack(key(0), []byte{byte(w), byte(i)}); err != nil {
					t.Error(err)
				}
				if _, err := c.Trim(Limits{Size: 1 << 30}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	c, packs, seen := open(t, dir), 0, map[string]bool{}
	for range 2 { // the second pass finds nothing new
		for range c.Packs(key(0), seen) {
			packs++
		}
	}
	if left := c.list(partials); packs != 160 || len(left) > 0 {
		t.Errorf("%d packs, want 160; left over: %v", packs, left)
	}
}

func TestEntriesArePrivateUnlessTheGroupMayWrite(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("files have no modes")
	}
	for folder, want := range map[fs.FileMode]fs.FileMode{0o755: 0o600, 0o770: 0o660, 0o777: 0o660} {
		dir := t.TempDir()
		must(t, os.Chmod(dir, folder))
		must(t, open(t, dir).PutPack(key(1), []byte("private")))
		must(t, filepath.Walk(filepath.Join(dir, sweeps), func(name string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode().Perm()&^0o110 != want {
				t.Errorf("in a folder of mode %o, %s has %v", folder, name, info.Mode())
			}
			return err
		}))
	}
}
