package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline/scaffold"
)

func (a *app) initCommand() *cobra.Command {
	var options scaffold.Options
	command := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Start a project: a data file, a figure, a claim and a CI workflow",
		Long: `Init starts a small working project in DIR, or here. It never overwrites a file.
Where configs/ or out/ already holds something else, it picks another folder and
names that in refig.toml. In an existing project it adds only what is missing.

--model adds a Go module with one model, its test, and a main that is refig with
that model added. --checkout makes the module build against a folder of refig's
source, in place of a published release.`,
		Example: "  refig init paper\n  refig init --configs figures --out figures/out\n  refig init --model --checkout ~/refig",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			options.Dir = strings.Join(args, "")
			if !filepath.IsAbs(options.Dir) {
				options.Dir = filepath.Join(a.options.Dir, options.Dir)
			}
			options.Model = options.Model || options.Checkout != ""
			result, err := scaffold.Init(options)
			for _, change := range result.Changes {
				fmt.Fprintf(a.stdout, "%-8s %s\n", change.Verb, printable(filepath.Join(options.Dir, change.Path)))
			}
			if err != nil {
				return err
			}
			for _, note := range result.Notes {
				fmt.Fprintf(a.stdout, "\n%s\n", printable(note))
			}
			where := ""
			if filepath.Clean(options.Dir) != "." {
				where = ", in " + printable(options.Dir)
			}
			fmt.Fprintf(a.stdout, "\nNext%s:\n  %s\n", where, strings.Join(result.Next, "\n  "))
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Configs, "configs", "", "keep configs in `FOLDER`")
	flags.StringVar(&options.Out, "out", "", "keep results in `FOLDER`")
	flags.BoolVar(&options.Model, "model", false, "add a Go module with a model of your own")
	flags.StringVar(&options.Checkout, "checkout", "", "as --model, building against refig's source in `DIR`")
	return command
}
