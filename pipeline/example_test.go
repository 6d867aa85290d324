package pipeline_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"testing/fstest"

	"github.com/refig/refig/figures/models"
	"github.com/refig/refig/pipeline"
)

// A program can do whatever the command line does. The second build finds nothing to do.
func ExampleProject_Build() {
	dir, err := os.MkdirTemp("", "paper")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	err = os.CopyFS(dir, fstest.MapFS{"configs/needs.toml": {Data: []byte(`
		[data.needs]
		model  = "spike.needs"
		params = { gamma = 101, d0 = 49999, target = 0.1 }

		[claim.examples]
		value  = "n_best"
		equals = 45`)}})
	if err != nil {
		log.Fatal(err)
	}

	project, err := pipeline.Open(pipeline.Options{Dir: dir, Models: models.All()})
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		report, err := project.Build(context.Background(), pipeline.BuildOptions{})
		if err != nil {
			log.Fatal(err)
		}
		figure := report.Figures[0]
		fmt.Println(figure.State, figure.Computed, figure.Claims[0].Text, report.OK())
	}
	// Output:
	// built [needs] 45 true
	// fresh [] 45 true
}
