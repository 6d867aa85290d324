package pipeline

import (
	"fmt"
	"os"
	"sync/atomic"

	"github.com/refig/refig/pipeline/command"
	"github.com/refig/refig/pipeline/disk"
	"github.com/refig/refig/pipeline/manifest"
)

// The sizes from which it pays to keep a file's bytes from hashing until reading, and to collect them after.
const (
	largeFile = 1 << 20
	hugeFile  = 32 << 20
)

// An inputFile is one of the user's files, as the run first saw it.
type inputFile struct {
	name string
	disk.Sum
	content atomic.Pointer[[]byte] // kept for its first reader
}

func (r *run) inputFile(name string) (*inputFile, error) {
	return r.inputFiles.do(name, func() (*inputFile, error) {
		sum, content, err := r.disk.Sum(name)
		file := &inputFile{name: name, Sum: sum}
		if len(content) > largeFile {
			file.content.Store(&content)
		}
		return file, err
	})
}

// readInput returns the very bytes that were hashed.
func (r *run) readInput(file *inputFile) ([]byte, error) {
	if kept := file.content.Swap(nil); kept != nil {
		return *kept, nil
	}
	content, err := r.disk.Read(file.name)
	if err == nil && manifest.HashOf(content) != file.Raw {
		return nil, fmt.Errorf("%s changed while refig was running; run it again", file.name)
	}
	return content, err
}

func (r *run) commandInputs(files []*inputFile) ([]command.Input, error) {
	inputs := make([]command.Input, len(files))
	for i, file := range files {
		content, err := r.readInput(file)
		if err != nil {
			return nil, err
		}
		info, err := os.Stat(r.disk.Path(file.name))
		inputs[i] = command.Input{Name: file.name, Content: content, Executable: err == nil && info.Mode()&0o100 != 0}
	}
	return inputs, nil
}
