package pipeline

import (
	"encoding/json"
	"maps"
	"sync"

	"github.com/refig/refig/pipeline/manifest"
)

// codeEntry is where .refig keeps the code hashes of the program that last ran. Hashing them anew is a third of a label edit.
const codeEntry = "code"

// A codebook holds the inputs that stand for each package's code.
type codebook struct {
	sync.Mutex `json:"-"`
	Program    []byte
	Packages   map[string]manifest.Inputs
	grown      bool
}

// addCode adds the code of some packages to a stage's inputs.
func (r *run) addCode(inputs manifest.Inputs, packages ...string) error {
	book := &r.code
	book.Lock()
	defer book.Unlock()
	if book.Packages == nil && (json.Unmarshal(r.local.Get(codeEntry), book) != nil || binary() == "" || string(book.Program) != binary()) {
		book.Program, book.Packages = []byte(binary()), map[string]manifest.Inputs{}
	}
	for _, pkg := range packages {
		if book.Packages[pkg] == nil {
			parts, err := manifest.OfCode(pkg)
			if err != nil {
				return err
			}
			book.Packages[pkg], book.grown = parts, true
		}
		maps.Copy(inputs, book.Packages[pkg])
	}
	return nil
}

func (r *run) rememberCode() {
	r.code.Lock()
	defer r.code.Unlock()
	if r.code.grown {
		encoded, _ := json.Marshal(&r.code) // plain strings always encode
		_ = r.local.Put(codeEntry, encoded) // without it the next run is only slower
	}
}
