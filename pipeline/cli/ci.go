package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline/ci"
)

func (a *app) ciFlags(command *cobra.Command) {
	command.Flags().StringVar(&a.junit, "junit", "", "also write the report to `FILE` as JUnit XML")
}

// guardLog keeps all further output from being taken for commands by GitHub Actions.
// It returns where annotations go, which is nowhere outside a workflow.
func (a *app) guardLog() io.Writer {
	if os.Getenv("GITHUB_ACTIONS") != "true" {
		return nil
	}
	log := a.stdout
	if a.json {
		log = a.stderr // the runner reads both
	}
	a.stdout, a.stderr = ci.Guard{Writer: a.stdout}, ci.Guard{Writer: a.stderr}
	return log
}

// tellCI writes the annotations and the JUnit file, where they are wanted.
func (a *app) tellCI(log io.Writer, outcome ci.Outcome) error {
	if log != nil {
		fmt.Fprint(log, printable(outcome.Annotations()))
	}
	if a.junit == "" {
		return nil
	}
	return os.WriteFile(a.junit, outcome.JUnit(), 0o666)
}
