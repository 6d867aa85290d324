//go:build unix

package command

import (
	"io/fs"
	"os"
	"os/exec"
	"syscall"
)

// runWithChildren gives the command a process group, and ends the whole group with it.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	if err := cmd.Start(); err != nil {
		return err
	}
	defer cmd.Cancel() //nolint:errcheck // usually no one is left
	return cmd.Wait()
}

// writeBetweenForks keeps another command's fork from inheriting the open file, which would make a script "busy".
func writeBetweenForks(name string, content []byte, mode fs.FileMode) error {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	return os.WriteFile(name, content, mode)
}
