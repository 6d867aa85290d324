package cli

import (
	"encoding/json"

	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline/reference"
)

func (a *app) schemaCommand() *cobra.Command {
	var settings bool
	command := &cobra.Command{
		Use:   "schema",
		Short: "Print a JSON Schema of configs, for completion in editors",
		Long: `Schema prints a JSON Schema of a figure's config, with each model's parameters.
Save it, and name it in a config's first line for an editor's TOML support:

  #:schema ../figure.schema.json`,
		Example: "  refig schema > figure.schema.json\n  refig schema --settings > refig.schema.json",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			encoder := json.NewEncoder(a.stdout)
			encoder.SetIndent("", " ")
			encoder.SetEscapeHTML(false)
			if settings {
				return encoder.Encode(reference.SettingsSchema())
			}
			return encoder.Encode(reference.FigureSchema(a.options.Models))
		},
	}
	command.Flags().BoolVar(&settings, "settings", false, "describe refig.toml instead")
	return command
}
