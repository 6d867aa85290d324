package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/refig/refig/pipeline"
	"github.com/refig/refig/pipeline/batch"
	"github.com/refig/refig/pipeline/manifest"
	"github.com/refig/refig/pipeline/slurm"
	"github.com/refig/refig/pipeline/work"
)

func (a *app) clusterFlag(command *cobra.Command, cluster *batch.Cluster) {
	command.Flags().Func("on", "compute costly sweeps on a cluster, whose `SCHEDULER` is slurm", func(name string) error {
		if name != "slurm" {
			return errors.New("the only scheduler is slurm; build --shard serves any other")
		}
		*cluster = slurm.New()
		return nil
	})
}

func (a *app) workerCommand() *cobra.Command {
	return &cobra.Command{
		Use:    pipeline.WorkerCommand + " FOLDER HASH K/N",
		Short:  "Compute one task of a build on a cluster",
		Hidden: true,
		Args:   cobra.ExactArgs(3),
		RunE: func(c *cobra.Command, args []string) error {
			share, err := work.ParseShare(args[2])
			if err != nil {
				return err
			}
			host, _ := os.Hostname() // it only helps to find a bad node
			fmt.Fprintf(a.stderr, "refig %s, task %s on %s\n", pipeline.Release, args[2], host)
			project, err := a.open()
			if err != nil {
				return err
			}
			return project.Work(c.Context(), args[0], manifest.Hash(args[1]), share)
		},
	}
}
