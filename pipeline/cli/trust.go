package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

func (a *app) trustCommand() *cobra.Command {
	var revoke bool
	command := &cobra.Command{
		Use:   "trust",
		Short: "Allow this project's present commands and outside paths",
		Long: `Trust allows the commands in this project's configs, and the paths in them that
leave its folder, and lists them. It runs nothing. The grant is kept in your own
settings, for this folder; a new command or path asks again.`,
		Args: cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			project, err := a.open()
			if err != nil {
				return err
			}
			if revoke {
				return project.Distrust()
			}
			grants, err := project.Trust(c.Context())
			if err != nil {
				return err
			}
			if len(grants) == 0 {
				fmt.Fprintln(a.stdout, "This project runs no command and uses no outside path, so it needs no trust.")
			}
			for _, grant := range grants {
				fmt.Fprintln(a.stdout, "trusted to", grant)
			}
			return nil
		},
	}
	command.Flags().BoolVar(&revoke, "revoke", false, "forget what was allowed")
	return command
}
