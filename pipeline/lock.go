package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/refig/refig/pipeline/cache"
)

const lockFile = "out.lock"

// acquire waits for the lock on out/: alone to publish, or shared to read. Its file is not in out/, which is committed.
func (r *run) acquire() error {
	name := filepath.Join(cache.Folder, lockFile)
	if r.mode == computing {
		return nil
	}
	err := r.disk.Confine(name)
	if _, absent := os.Stat(r.disk.Path(cache.Folder)); r.mode != building && (err != nil || absent != nil) {
		return nil
	}
	if err != nil {
		return err
	}
	r.lock = flock.New(r.disk.Path(name), flock.SetPermissions(0o666))
	try := r.lock.TryRLock
	if r.mode == building {
		try = r.lock.TryLock
	}
	for waited := false; ; waited = true {
		locked, err := try()
		if err != nil && r.mode == building {
			return fmt.Errorf("cannot lock out/: %w", err)
		}
		if locked || err != nil { // where no one can write, a reader needs no lock
			return nil
		}
		if !waited && r.options.Events.Waiting != nil {
			r.options.Events.Waiting()
		}
		select {
		case <-r.ctx.Done():
			return r.ctx.Err()
		case <-time.After(20 * time.Millisecond):
		}
	}
}
