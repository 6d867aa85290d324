package sidecar

import (
	"bytes"
	"sync"
)

// A Shelf keeps records from one scan to the next, so that only those whose text has changed are parsed again.
// Its records are shared, so no one may change them. The nil Shelf keeps nothing.
type Shelf struct {
	records sync.Map // a shelved by figure
}

type shelved struct {
	text   []byte
	record *Record
}

// parse is ParseRecord.
func (s *Shelf) parse(figure string, text []byte) (*Record, error) {
	if s == nil {
		return ParseRecord(figure, text)
	}
	if old, ok := s.records.Load(figure); ok && bytes.Equal(old.(shelved).text, text) {
		return old.(shelved).record, nil
	}
	record, err := ParseRecord(figure, text)
	if err == nil {
		s.records.Store(figure, shelved{text, record})
	}
	return record, err
}
