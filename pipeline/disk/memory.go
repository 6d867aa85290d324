package disk

import (
	"encoding/binary"
	"io/fs"
	"time"

	"github.com/refig/refig/pipeline/cache"
	"github.com/refig/refig/pipeline/manifest"
)

// A signature changes whenever a file does. Its change time cannot be set back, so it
// shows an edit that keeps size and modification time. That of an absent file is zero.
type signature struct {
	Mode              fs.FileMode
	Size              int64
	Modified, Changed int64 // nanoseconds
	Inode             uint64
}

// A sighting is a file as one run saw it.
type sighting struct {
	signature
	Sum Sum // if it was hashed
	// Settled is false if the file could change again and keep its signature: within one tick of its file system's clock.
	Settled bool
	err     error
}

func (s sighting) matches(now sighting) bool { return s.Settled && s.signature == now.signature }

// look takes a file's signature, which must come before reading it.
func (r *Root) look(name string) sighting {
	if r.Looking != nil {
		r.Looking(r.Path(name))
	}
	now := time.Now().UnixNano()
	var s sighting
	s.signature, s.err = stat(r.Path(name))
	tick := 50 * time.Millisecond
	if s.Changed%int64(10*time.Millisecond) == 0 { // a coarse clock
		tick = 3 * time.Second
	}
	s.Settled = s.err != nil || s.Changed != 0 && now-s.Changed > int64(tick)
	s.err = relative(s.err, name)
	r.note(name, s)
	return s
}

func (r *Root) note(name string, s sighting) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.seen == nil {
		r.seen = map[string]sighting{}
	}
	if earlier, ok := r.seen[name]; ok {
		s.Settled = s.Settled && earlier.matches(s)
		if s.Sum.Raw == "" && s.Settled {
			s.Sum = earlier.Sum
		}
	}
	r.seen[name] = s
}

// Watch makes a file part of what the run saw, without reading it.
func (r *Root) Watch(name string) { r.look(name) }

// Seen returns the names of the files and folders that were looked for, in no order.
func (r *Root) Seen() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	names := make([]string, 0, len(r.seen))
	for name := range r.seen {
		names = append(names, name)
	}
	return names
}

// Memory returns what this run saw, for Recall or Unchanged in a later one.
// If the run saw only part of the project, the sums that it recalled are kept too.
func (r *Root) Memory(partial bool) []byte {
	r.mu.Lock()
	defer r.mu.Unlock()
	var e cache.Encoder
	add := func(name string, s sighting) {
		e.Text(name)
		e.Text(string(s.signature.bytes(s.Settled)))
		e.Text(string(s.Sum.Raw))
		e.Text(string(s.Sum.Text))
	}
	for name, s := range r.seen {
		add(name, s)
	}
	for name, s := range r.past {
		if _, seen := r.seen[name]; partial && !seen {
			add(name, s)
		}
	}
	return e.Bytes
}

const signatureSize = 5 * 8

// bytes is empty for a signature that is not settled.
func (s signature) bytes(settled bool) []byte {
	if !settled {
		return nil
	}
	b := make([]byte, 0, signatureSize)
	for _, word := range [...]uint64{uint64(s.Mode), uint64(s.Size), uint64(s.Modified), uint64(s.Changed), s.Inode} {
		b = binary.LittleEndian.AppendUint64(b, word)
	}
	return b
}

// Recall takes in an earlier run's memory. Call it before any reading.
func (r *Root) Recall(memory []byte) {
	r.past = map[string]sighting{}
	for d := (cache.Decoder{Bytes: memory}); len(d.Bytes) > 0; {
		name, b := d.Text(), []byte(d.Text())
		s := sighting{Sum: Sum{manifest.Hash(d.Text()), manifest.Hash(d.Text())}}
		if s.Settled = len(b) == signatureSize; s.Settled {
			word := func(i int) uint64 { return binary.LittleEndian.Uint64(b[8*i:]) }
			s.signature = signature{fs.FileMode(word(0)), int64(word(1)), int64(word(2)), int64(word(3)), word(4)}
		}
		r.past[name] = s
	}
}

// Unchanged reports whether all that the recalled run saw is certainly as it was.
func (r *Root) Unchanged() bool {
	for name, past := range r.past {
		if now, _ := stat(r.Path(name)); !past.Settled || now != past.signature {
			return false
		}
	}
	return len(r.past) > 0
}

// Signature returns text that changes whenever the file at a path of this machine does, or nothing if that cannot be told.
func Signature(path string) string {
	s, err := stat(path)
	return string(s.bytes(err == nil && s.Changed != 0))
}
