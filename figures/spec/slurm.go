package spec

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
)

// Slurm is what each task asks of a cluster. A stranger may have written it, so it holds no free text, and nothing in it changes a result.
type Slurm struct {
	Partition Partition `toml:"partition" doc:"The partition, or several with commas between. The cluster's own by default."`
	Time      WallTime  `toml:"time" doc:"A task's time limit, such as \"2h\" or \"1-12:00:00\". The partition's by default."`
	Memory    Memory    `toml:"memory" doc:"A task's memory, such as \"4G\". The partition's by default."`
	CPUs      int       `toml:"cpus" min:"1" max:"1024" doc:"A task's cores, each of which computes a point at a time. 1 by default."`
	Tasks     int       `toml:"tasks" min:"1" max:"10000" doc:"The most tasks that one table is divided among. 100 by default."`
	Retries   *int      `toml:"retries" min:"0" max:"10" doc:"How often the points of cancelled or timed-out tasks are submitted again. 2 by default."`
}

// A Partition names one or more of a cluster's partitions.
type Partition string

// UnmarshalText reads a partition's name.
func (p *Partition) UnmarshalText(text []byte) error {
	if !regexp.MustCompile(`^\w[\w.,+-]*$`).Match(text) {
		return errors.New(`a partition's name has only letters, digits and _ . + -`)
	}
	*p = Partition(text)
	return nil
}

func (p Partition) String() string { return string(p) }

// A WallTime is a time limit as Slurm writes it.
type WallTime string

// UnmarshalText reads a time such as "2h" or "1-12:00:00".
func (w *WallTime) UnmarshalText(text []byte) error {
	if d, err := time.ParseDuration(string(text)); err == nil && d >= time.Second {
		seconds := int64(d / time.Second)
		text = fmt.Appendf(nil, "%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	if !regexp.MustCompile(`^(\d+-)?\d+:\d\d:\d\d$`).Match(text) {
		return errors.New(`a time limit is written like "90m", "2h30m", "02:30:00" or "1-12:00:00"`)
	}
	*w = WallTime(text)
	return nil
}

func (w WallTime) String() string { return string(w) }

// Memory is an amount of memory as Slurm writes it.
type Memory string

// UnmarshalText reads an amount such as "4G" or "500 MB".
func (m *Memory) UnmarshalText(text []byte) error {
	match := regexp.MustCompile(`^([1-9]\d*) ?([KMGT])(I?B)?$`).FindStringSubmatch(strings.ToUpper(string(text)))
	if match == nil {
		return errors.New(`memory is a whole number with a unit, like "500M" or "4G"`)
	}
	*m = Memory(match[1] + match[2])
	return nil
}

func (m Memory) String() string { return string(m) }
