package cli

import (
	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline"
)

func (a *app) verifyCommand() *cobra.Command {
	var options pipeline.VerifyOptions
	var exact bool
	passes := func(r *pipeline.Report) bool {
		return r.OK() && (!exact || !r.Has(func(s pipeline.State) bool { return s == pipeline.Equivalent }))
	}
	summary := func(r *pipeline.Report) string {
		verdict := "NOT verified"
		if passes(r) {
			verdict = "Verified"
		}
		return verdict + " with refig " + pipeline.Release + ". " + tally(r, pipeline.Identical, pipeline.Equivalent, pipeline.Unverified, pipeline.Differs)
	}
	command := &cobra.Command{
		Use:   "verify [NAME…]",
		Short: "Recompute everything and compare it with out/ (for reviewers)",
		Long: `Verify believes no cache and no stored hash. It recomputes each table and
compares it with the sidecar, redraws the picture from the sidecars, and checks
the claims. It writes nothing. Each figure is then:

  identical    the same bytes
  equivalent   within one unit of the last published digit, as another CPU may give
  differs      with the row, the column and both values
  unverified   an input is absent, or another release is needed`,
		RunE: func(c *cobra.Command, names []string) error {
			options.Names = names
			return a.report(reporting{summary: summary, passes: passes},
				func(p *pipeline.Project) (*pipeline.Report, error) { return p.Verify(c.Context(), options) })
		},
	}
	command.Flags().BoolVar(&exact, "exact", false, "fail on equivalent too")
	a.reportFlags(command)
	return command
}
