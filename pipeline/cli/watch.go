package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline"
	"github.com/refig/refig/pipeline/watch"
)

func (a *app) watchCommand() *cobra.Command {
	var port uint16
	command := &cobra.Command{
		Use:   "watch",
		Short: "Rebuild on each save, and serve the reviewer's page live",
		Long: `Watch builds, and builds again whenever a config, refig.toml, a data file or a
command's input is saved. The open page shows the new figure, or the mistake
with its line. It is served to this machine only. Ctrl-C stops.`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			project, err := a.open()
			if err != nil {
				return err
			}
			return watch.Run(c.Context(), watch.Options{
				Root: project.Root, Port: int(port), Build: a.rebuild,
				Serving: func(url string) {
					fmt.Fprintf(a.stdout, "Watching for saves. The page is at %s (Ctrl-C stops).\n", url)
				},
			})
		},
	}
	command.Flags().Uint16Var(&port, "port", 0, fmt.Sprintf("serve on port `N` (by default %d, or any if that is taken)", watch.DefaultPort))
	return command
}

// rebuild builds, and shows the outcome as refig build does.
func (a *app) rebuild(ctx context.Context, options pipeline.BuildOptions) (report *pipeline.Report, err error) {
	err = pipeline.ErrNoProject // if the project has gone, nothing below replaces this
	_ = a.report(reporting{summary: buildSummary}, func(p *pipeline.Project) (*pipeline.Report, error) {
		report, err = p.Build(ctx, options)
		return report, err
	}) // its error is only an exit status
	return report, err
}
