package disk

import (
	"os"
	"path/filepath"
)

// Repository returns the top of the git repository that holds a folder, or else the fallback. The folder's path is absolute.
func Repository(dir, fallback string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return fallback
}
