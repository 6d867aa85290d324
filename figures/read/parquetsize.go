package read

import (
	"encoding/binary"
	"errors"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	pq "github.com/parquet-go/parquet-go/format"
)

// The library reserves memory for whatever size a file states, so a few damaged bytes could cost gigabytes.
// These checks come first.

// checkFooter skips through the footer, which fails if a list in it is shorter than it says.
func checkFooter(content []byte) error {
	end := len(content) - 8
	if end < 4 || string(content[end+4:]) != "PAR1" || int64(binary.LittleEndian.Uint32(content[end:])) > int64(end) {
		return errors.New("it has no footer")
	}
	footer := content[end-int(binary.LittleEndian.Uint32(content[end:])) : end]
	return thrift.NewDecoder(new(thrift.CompactProtocol).NewReaderFromBytes(footer)).Decode(&struct{}{})
}

var errPageSize = errors.New("a page states a size that its column does not have")

// checkPages compares the sizes that a column's pages state with the footer's.
// Some writers are careless with the footer, so a modest size always passes.
func checkPages(content []byte, column *pq.ColumnMetaData) error {
	const modest = 1 << 22
	start := column.DataPageOffset
	if column.DictionaryPageOffset != 0 {
		start = column.DictionaryPageOffset
	}
	if start < 0 || start > int64(len(content)) || column.TotalCompressedSize < 0 {
		return errPageSize
	}
	rest := content[start:]
	rest = rest[:min(column.TotalCompressedSize, int64(len(rest)))]
	for len(rest) > 0 {
		var header pq.PageHeader
		reader := new(thrift.CompactProtocol).NewReaderFromBytes(rest)
		if err := thrift.NewDecoder(reader).Decode(&header); err != nil {
			return err
		}
		if rest = rest[reader.BytesRead():]; header.CompressedPageSize < 0 || int(header.CompressedPageSize) > len(rest) {
			return errPageSize
		}
		size := uint64(header.UncompressedPageSize)
		if column.Codec == pq.Snappy && header.Type != pq.DataPageV2 { // Snappy states the size again
			again, _ := binary.Uvarint(rest[:header.CompressedPageSize])
			size = max(size, again)
		}
		// A dictionary may hold values that no row has, but each takes a byte at least.
		size = max(size, uint64(header.DictionaryPageHeader.V.NumValues))
		values := max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues)
		if size > uint64(max(column.TotalUncompressedSize, modest)) || int64(values) > max(column.NumValues, modest) {
			return errPageSize
		}
		rest = rest[header.CompressedPageSize:]
	}
	return nil
}
