package cli

import (
	"errors"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/xhit/go-str2duration/v2"

	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/pipeline"
	"github.com/refig/refig/pipeline/cache"
)

func (a *app) cleanCommand() *cobra.Command {
	var limits cache.Limits
	command := &cobra.Command{
		Use:   "clean",
		Short: "Remove the cache, or trim it by age or size",
		Long: `Clean removes the cache: the project's .refig, or the one that --cache or
REFIG_CACHE names. With a limit it only trims it, the least recently used entries
first. It deletes only what refig stored there, and never touches out/.`,
		Example: "  refig clean\n  refig clean --cache /shared/cache --older-than 30d --max-size 20GB",
		Args:    cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			defer a.watchProgress().end()
			dir, trimmed, err := pipeline.Clean(c.Context(), a.options, limits)
			if err == nil || trimmed.Removed.Entries > 0 {
				fmt.Fprintf(a.stdout, "Removed %s from %s, and kept %s.\n", amount(trimmed.Removed), printable(dir), amount(trimmed.Kept))
			}
			return err
		},
	}
	command.Flags().Func("older-than", "remove only entries unused for `AGE`, such as 12h or 30d", func(text string) (err error) {
		if limits.Age, err = str2duration.ParseDuration(text); err != nil || limits.Age <= 0 {
			return errors.New("an age is written like 12h, 30d or 8w")
		}
		return nil
	})
	command.Flags().Func("max-size", "remove only enough to fit in `SIZE`, such as 500MB or 2GiB", func(text string) error {
		size, err := humanize.ParseBytes(text)
		if err != nil {
			return errors.New("a size is written like 500MB or 2GiB")
		}
		limits.Size = int64(min(max(1, size), math.MaxInt64)) // no entry fits in one byte, and zero would be no limit
		return nil
	})
	return command
}

func amount(a cache.Amount) string {
	return fmt.Sprintf("%s (%s)", plural.Count(a.Entries, "file"), humanize.Bytes(uint64(a.Bytes)))
}
