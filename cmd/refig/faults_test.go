//go:build unix

package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// writeVersion gives a project one of several sets of configs, which differ in their data, figures and sidecars.
func writeVersion(t *testing.T, dir string, version int) {
	t.Helper()
	write(t, filepath.Join(dir, "refig.toml"), `formats = "svg"`)
	if err := os.RemoveAll(filepath.Join(dir, "configs")); err != nil {
		t.Fatal(err)
	}
	for i := version; i < version+6; i++ {
		write(t, filepath.Join(dir, "configs", fmt.Sprint("f", i, ".toml")), fmt.Sprintf(`
			data.t%d = { model = "spike.landmarks", params = { gamma = %d, d0 = 900 }, sweep.n = { from = 1, to = 20 } }
			layer = { mark = "line", x = "n", y = "test_best" }
			claim.least.value = "min(test_best)"`, version%2, 2+i+10*version))
	}
}

func refig(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("refig", args...) // testscript.Main puts it on the path
	cmd.Dir = dir
	return cmd
}

// coldBuild returns what out/ should hold for a version, and how long the build takes.
func coldBuild(t *testing.T, version int) (map[string]string, time.Duration) {
	t.Helper()
	dir := t.TempDir()
	writeVersion(t, dir, version)
	started := time.Now()
	run(t, dir, nil, "refig", "build")
	return contents(t, filepath.Join(dir, "out")), time.Since(started)
}

func mustBe(t *testing.T, dir string, want map[string]string, when string) {
	t.Helper()
	if name := differing(want, contents(t, filepath.Join(dir, "out"))); name != "" {
		t.Fatalf("%s, out/%s differs from a cold build's", when, name)
	}
}

func TestKilledBuilds(t *testing.T) {
	t.Parallel()
	var want [3]map[string]string
	var took time.Duration
	for version := range want {
		want[version], took = coldBuild(t, version)
	}
	dir, random := t.TempDir(), rand.New(rand.NewPCG(1, 2))
	kills := 0
	for round := 0; kills < 200; round++ {
		version := round % len(want)
		writeVersion(t, dir, version)
		cmd := refig(dir, "build")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Duration(random.Int64N(int64(took))))
		_ = cmd.Process.Kill()
		// The pace follows the machine's load, so that most kills land inside a build.
		if err := cmd.Wait(); err == nil {
			took = took * 9 / 10
		} else if cmd.ProcessState.Exited() {
			t.Fatalf("round %d: %v", round, err)
		} else {
			kills, took = kills+1, took*51/50
		}
		if refig(dir, "check").Run() == nil {
			mustBe(t, dir, want[version], fmt.Sprint("check passed in round ", round, ", but"))
		}
		if random.IntN(3) == 0 { // otherwise the next kill falls on the wreck of this one
			run(t, dir, nil, "refig", "build")
			mustBe(t, dir, want[version], fmt.Sprint("after the kill in round ", round))
		}
	}
}

func TestBuildsAtOnce(t *testing.T) {
	t.Parallel()
	want, _ := coldBuild(t, 0)
	dir := t.TempDir()
	writeVersion(t, dir, 0)
	outputs := make(chan string)
	for range 4 {
		go func() {
			output, err := refig(dir, "build").CombinedOutput()
			outputs <- fmt.Sprint(string(output), err)
		}()
	}
	all := <-outputs + <-outputs + <-outputs + <-outputs
	if strings.Count(all, "6 figures: 6 built") != 1 || strings.Count(all, "6 figures: 6 fresh") != 3 {
		t.Errorf("one should build and three wait:\n%s", all)
	}
	mustBe(t, dir, want, "after four builds at once")
}

// A limit on the size of files fails writes midway, as a full disk does.
func TestFullDisk(t *testing.T) {
	t.Parallel()
	before, _ := coldBuild(t, 0)
	after, _ := coldBuild(t, 1)
	dir := t.TempDir()
	writeVersion(t, dir, 0)
	run(t, dir, nil, "refig", "build")
	writeVersion(t, dir, 1)
	cmd := exec.Command("sh", "-c", "ulimit -f 8; trap '' XFSZ; exec refig build")
	cmd.Dir = dir
	if output, _ := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "cannot write out/") {
		t.Fatalf("%v:\n%s", cmd.ProcessState, output)
	}
	mustBe(t, dir, before, "after a full disk")
	run(t, dir, nil, "refig", "build")
	mustBe(t, dir, after, "with room again")
}

func TestReadOnlyProject(t *testing.T) {
	dir, err := os.MkdirTemp("/tmp", "refig-test") // a place that any user can reach
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { run(t, "/", nil, "sh", "-c", `chmod -R u+w "$0" && rm -r "$0"`, dir) })
	writeVersion(t, dir, 0)
	run(t, dir, nil, "refig", "build")
	self, _ := exec.LookPath("refig")
	write(t, filepath.Join(dir, "refig"), read(t, self))
	run(t, dir, nil, "chmod", "-R", "a+rX,a-w", ".")
	status := func(args ...string) (int, string) {
		cmd := exec.Command("./refig", args...)
		cmd.Dir = dir
		if os.Geteuid() == 0 { // root can write anywhere
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		output, err := cmd.CombinedOutput()
		return cmd.ProcessState.ExitCode(), fmt.Sprint(string(output), err)
	}
	for _, command := range []string{"check", "verify"} {
		if code, output := status(command); code != 0 {
			t.Errorf("%s: %s", command, output)
		}
	}
	run(t, dir, nil, "chmod", "-R", "a+w", ".refig", "configs")
	want := contents(t, filepath.Join(dir, "out"))
	writeVersion(t, dir, 1)
	if code, output := status("build"); code != 2 || !strings.Contains(output, "permission denied") {
		t.Errorf("build: %s", output)
	}
	mustBe(t, dir, want, "after a refused build")
}

func TestInterrupt(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	writeVersion(t, dir, 0)
	pidFile := filepath.Join(dir, "pid")
	write(t, filepath.Join(dir, "configs", "slow.toml"), fmt.Sprintf(`
		data.script.command = ["sh", "-c", 'sleep 600 & echo $! >"$0.new"; mv "$0.new" "$0"; wait', %q]
		data.model = { model = "sampled.quantiles", params = { law = "iid", d0 = 100000, gamma = 9, draws = 1000000 }, sweep.n = { from = 1, to = 100000 } }`, pidFile))
	cmd := refig(dir, "build", "--trust", "-j", "4")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	eventually(t, "the script starts", func() bool { _, err := os.Stat(pidFile); return err == nil })
	_ = cmd.Process.Signal(os.Interrupt)
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Fatalf("the build ended with %v", err)
	}
	pid, _ := strconv.Atoi(strings.TrimSpace(read(t, pidFile)))
	eventually(t, "the script's child ends", func() bool {
		state, _ := os.ReadFile(fmt.Sprint("/proc/", pid, "/stat")) // where no one reaps orphans, it stays a zombie
		return errors.Is(syscall.Kill(pid, 0), syscall.ESRCH) || strings.Contains(string(state), ") Z ")
	})
	listed := read(t, filepath.Join(dir, "out", "SHA256SUMS"))
	for name := range contents(t, filepath.Join(dir, "out")) {
		if name != "SHA256SUMS" && !strings.HasSuffix(name, ".json") && !strings.Contains(listed, "  "+name+"\n") {
			t.Errorf("out/%s is left over", name)
		}
	}
	if _, err := exec.LookPath("sha256sum"); err == nil {
		run(t, filepath.Join(dir, "out"), nil, "sha256sum", "-c", "SHA256SUMS")
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("it never happened that ", what)
		}
	}
}
