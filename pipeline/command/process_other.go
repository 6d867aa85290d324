//go:build !unix

package command

import (
	"os"
	"os/exec"
	"strconv"
)

// runWithChildren has Windows end the command's whole tree when it is cancelled.
func runWithChildren(cmd *exec.Cmd) error {
	cmd.Cancel = func() error { return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run() }
	return cmd.Run()
}

var writeBetweenForks = os.WriteFile
