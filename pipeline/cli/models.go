package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/refig/refig/figures/diag"
	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/pipeline/reference"
)

func (a *app) modelsCommand() *cobra.Command {
	var markdown bool
	command := &cobra.Command{
		Use:               "models [NAME]",
		Short:             "List the models, or show one's parameters and columns",
		Example:           "  refig models\n  refig models spike\n  refig models spike.landmarks\n  refig models --markdown > models.md",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completing(1, a.modelNames),
		RunE: func(c *cobra.Command, args []string) error {
			name := strings.Join(args, "")
			chosen := slices.DeleteFunc(slices.Clone(a.options.Models), func(m *model.Model) bool {
				return name != "" && !strings.HasPrefix(m.Name+".", name+".")
			})
			exact := slices.IndexFunc(chosen, func(m *model.Model) bool { return m.Name == name })
			switch {
			case len(chosen) == 0:
				return diag.Place{}.Errorf("unknown model %q", name).Suggest(name, a.modelNames(c))
			case markdown:
				_, err := io.WriteString(a.stdout, reference.ModelsMarkdown(chosen))
				return err
			case exact >= 0:
				return reference.DescribeModel(a.stdout, chosen[exact])
			}
			return reference.ListModels(a.stdout, chosen)
		},
	}
	command.Flags().BoolVar(&markdown, "markdown", false, "print the parameters and columns of each as Markdown")
	return command
}

func (a *app) modelNames(*cobra.Command) (names []string) {
	for _, m := range a.options.Models {
		names = append(names, m.Name)
	}
	return names
}
