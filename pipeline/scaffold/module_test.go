package scaffold_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// An outside module builds against this checkout, offline, with the caches that built this test.
// The stories build the stock refig too, since a test binary does not know its libraries' versions.
func TestOutsideModule(t *testing.T) {
	checkout, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOFLAGS"} {
				value, err := exec.Command("go", "env", name).Output()
				if err != nil {
					return err
				}
				env.Setenv(name, strings.TrimSpace(string(value)))
			}
			env.Vars = append(env.Vars, "REPO="+checkout, "HOME="+env.WorkDir, "GOPROXY=off", "GOWORK=off")
			return nil
		},
	})
}
