package spec

import (
	"fmt"
	"testing"
)

func TestSlurmSettingsAreSpeltAsSbatchReadsThem(t *testing.T) {
	for line, want := range map[string]string{
		`time = "90m"`: "1:30:00", `time = "50h"`: "50:00:00", `time = "1-12:00:00"`: "1-12:00:00", `memory = "4 gb"`: "4G", `partition = "a,b-2"`: "a,b-2",
		`time = "2:30"`: "", `time = "0s"`: "", `memory = "4"`: "", `memory = "0G"`: "", `partition = "-x"`: "", `partition = "a\n"`: "",
	} {
		s, err := ParseSettings([]byte("[slurm]\n" + line))
		if got := fmt.Sprintf("%s%s%s", s.Slurm.Time, s.Slurm.Memory, s.Slurm.Partition); got != want || (err == nil) != (want != "") {
			t.Errorf("%s gave %q, %v; want %q", line, got, err, want)
		}
	}
}
