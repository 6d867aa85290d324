package cli

import (
	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline"
)

func (a *app) buildCommand() *cobra.Command {
	var options pipeline.BuildOptions
	var dryRun bool
	command := &cobra.Command{
		Use:   "build [NAME…]",
		Short: "Compute and draw what is stale, and say why",
		Long: `Build computes and draws what is stale in the named figures, or in all, and says why.

Mistakes in configs are all shown before anything is computed, and leave out/
untouched. One figure's failure does not stop the others. A false claim fails
the build, after its figure is written. A file in the way that refig did not
write is first moved to out/rescued/.`,
		Example: "  refig build\n  refig build -n\n  refig build --force learning-curve",
		RunE: func(c *cobra.Command, names []string) error {
			options.Names = names
			if dryRun {
				return a.report(reporting{summary: checkSummary, passes: func(pipeline.State) bool { return true }},
					func(p *pipeline.Project) (*pipeline.Report, error) { return p.Plan(c.Context(), options) })
			}
			return a.report(reporting{summary: buildSummary},
				func(p *pipeline.Project) (*pipeline.Report, error) { return p.Build(c.Context(), options) })
		},
	}
	command.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "only say what is stale, and why")
	command.Flags().BoolVar(&options.Force, "force", false, "compute and draw even what is fresh")
	a.reportFlags(command)
	return command
}

func buildSummary(r *pipeline.Report) string {
	return tally(r, pipeline.Built, pipeline.Fresh, pipeline.Failed)
}
