package read

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/refig/refig/figures/table"
)

var errTooLarge = fmt.Errorf("the file holds more than %d GiB once decompressed, the limit", MaxBytes>>30)

// gunzip decompresses content. Its stated size is believed only if it is modest;
// otherwise the bytes are first counted, so that a file past the limit takes no memory.
func gunzip(content []byte) ([]byte, error) {
	const modestRatio = 64
	size := min(modestRatio*int64(len(content)), MaxBytes/4)
	if len(content) >= 4 {
		size = min(size, int64(binary.LittleEndian.Uint32(content[len(content)-4:])))
	}
	for {
		r, err := gzip.NewReader(bytes.NewReader(content))
		var plain bytes.Buffer
		var rest int64
		if err == nil {
			plain.Grow(int(size) + bytes.MinRead)
			_, err = plain.ReadFrom(io.LimitReader(r, size))
		}
		if err == nil {
			rest, err = io.Copy(io.Discard, io.LimitReader(r, MaxBytes+1-size))
		}
		switch size += rest; {
		case err != nil:
			return nil, fmt.Errorf("the gzip file is damaged or cut short: %w", err)
		case size > MaxBytes:
			return nil, errTooLarge
		case rest == 0:
			return plain.Bytes(), nil
		}
	}
}

// zip reads the two formats that are zip archives.
func (f *file) zip(content []byte) (*table.Table, error) {
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, f.errorf(0, "the xlsx or npz file is damaged or cut short: %v", err)
	}
	var size uint64
	var arrays []*zip.File
	workbook := false
	for _, member := range archive.File {
		// archive/zip holds each member to the size that it states.
		if size += min(member.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return nil, f.wrap(errTooLarge)
		}
		if strings.HasSuffix(member.Name, ".npy") {
			arrays = append(arrays, member)
		}
		workbook = workbook || member.Name == workbookPart
	}
	switch {
	case workbook:
		return f.xlsx(archive)
	case arrays != nil:
		return f.npz(arrays)
	}
	return nil, f.errorf(0, "the file is a zip archive, but neither xlsx nor npz").Hintf("unpack it, or save it as xlsx or CSV")
}

const byteOrderMark = "\ufeff"

// decode returns content as UTF-8 text, which may share its memory.
func (f *file) decode(content []byte) (string, error) {
	content, marked := bytes.CutPrefix(content, []byte(byteOrderMark))
	valid := utf8.Valid(content)
	// Text that is UTF-8 already is not copied, as it may be most of the memory in use.
	if !valid || f.Encoding != "" && !marked {
		var decoder transform.Transformer = transform.Nop
		if encoding, err := htmlindex.Get(f.Encoding); err == nil && encoding != unicode.UTF8 {
			decoder = encoding.NewDecoder()
		}
		var err error
		if content, _, err = transform.Bytes(unicode.BOMOverride(decoder), content); err != nil {
			return "", f.wrap(err)
		}
		valid = utf8.Valid(content)
	}
	text := unsafe.String(unsafe.SliceData(content), len(content))
	if strings.Count(text[:min(len(text), 64)], "\x00")*4 > min(len(text), 64) {
		return "", f.errorf(1, "the file is binary, or UTF-16 with no byte-order mark").Hintf(`if it is text, set encoding = "utf-16le"`)
	}
	if !valid {
		number := 0
		for line := range strings.Lines(text) {
			if number++; !utf8.ValidString(line) {
				return "", f.errorf(number, "the text is not UTF-8: %s", show(strings.TrimSpace(line))).
					Hintf(`save it as UTF-8, or name its encoding, such as encoding = "windows-1252"`)
			}
		}
	}
	return text, nil
}
