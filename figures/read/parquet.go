package read

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/refig/refig/figures/plural"
	"github.com/refig/refig/figures/table"
)

// parquet reads the columns of a Parquet file that hold one value a row. Nested names are joined with dots.
func (f *file) parquet(content []byte) (t *table.Table, err error) {
	if err := f.refuseOthers("Parquet"); err != nil {
		return nil, err
	}
	defer f.survive(&err)
	if err := checkFooter(content); err != nil {
		return nil, f.damagedParquet(err)
	}
	source, err := parquet.OpenFile(bytes.NewReader(content), int64(len(content)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return nil, f.damagedParquet(err)
	}
	leaves := leavesOf(source)
	names := make([]string, len(leaves))
	for i, leaf := range leaves {
		names[i] = clean(strings.ToValidUTF8(strings.Join(leaf.Path(), "."), "?"))
		names[i] = strings.TrimSuffix(strings.TrimSuffix(names[i], ".list.element"), ".list.item")
	}
	picks, err := f.pick(names, 0, false)
	if err != nil {
		return nil, err
	}
	rows := int(source.NumRows())
	if err := f.checkSize(rows, len(picks)); err != nil {
		return nil, err
	}
	var size uint64
	for _, group := range source.Metadata().RowGroups {
		for _, p := range picks {
			if size += min(uint64(group.Columns[p.index].MetaData.TotalUncompressedSize), MaxBytes+1); size > MaxBytes {
				return nil, f.wrap(errTooLarge)
			}
			if err := checkPages(content, &group.Columns[p.index].MetaData); err != nil {
				return nil, f.damagedParquet(err)
			}
		}
	}
	return f.build(picks, func(p pick) (c *table.Column, err error) {
		defer f.survive(&err)
		leaf := leaves[p.index]
		t, value := parquetType(leaf)
		if leaf.MaxRepetitionLevel() > 0 || value == nil {
			if p.spare {
				return nil, nil
			}
			return nil, f.errorf(0, "column %q holds lists or bytes, which a table cannot", p.name).
				Hintf("choose the others with columns = [...]")
		}
		if c, err = parquetColumn(leaf, t, value, rows); err != nil {
			return nil, f.damagedParquet(err)
		}
		return f.retyped(p, c)
	})
}

func (f *file) damagedParquet(cause any) error {
	return f.errorf(0, "the Parquet file is damaged or cut short: %v", cause)
}

// survive turns the library's panics on a damaged file into errors.
func (f *file) survive(err *error) {
	if cause := recover(); cause != nil {
		*err = f.damagedParquet(cause)
	}
}

func parquetColumn(leaf leaf, t table.Type, value func(parquet.Value) table.Value, rows int) (c *table.Column, err error) {
	switch c = (&table.Column{Type: t}); t {
	case table.Number:
		c.Floats, err = gather(leaf, rows, math.NaN(), func(v parquet.Value) float64 { return value(v).Float })
	case table.Text:
		c.Texts, err = gather(leaf, rows, "", func(v parquet.Value) string { return value(v).Text })
	default:
		c.Ints, err = gather(leaf, rows, table.MissingInt, func(v parquet.Value) int64 { return value(v).Int })
	}
	return narrowIDs(c, leaf), err
}

// gather converts a column's values. Those in a dictionary are converted once.
func gather[T any](leaf leaf, rows int, missing T, convert func(parquet.Value) T) ([]T, error) {
	const believed = 1 << 24 // rows, before any has been seen
	buffer := make([]parquet.Value, 256)
	appendPage := func(all []T, page parquet.Page) (_ []T, err error) {
		for values, n := page.Values(), 1; err == nil && n > 0; {
			n, err = values.ReadValues(buffer)
			for _, v := range buffer[:n] {
				if v.IsNull() {
					all = append(all, missing)
				} else {
					all = append(all, convert(v))
				}
			}
		}
		if errors.Is(err, io.EOF) {
			err = nil
		}
		return all, err
	}
	pages := leaf.Pages()
	defer pages.Close()
	all := make([]T, 0, min(rows, believed))
	var dictionary parquet.Dictionary
	var known []T
	for {
		page, err := pages.ReadPage()
		switch {
		case errors.Is(err, io.EOF) && len(all) == rows:
			return all, nil
		case errors.Is(err, io.EOF) || err == nil && page.NumValues() > int64(rows-len(all)):
			return nil, fmt.Errorf("a column does not have the %s that the file states", plural.Count(rows, "row"))
		case err != nil:
			return nil, err
		case page.Dictionary() == nil:
			all, err = appendPage(all, page)
		default:
			if page.Dictionary() != dictionary {
				dictionary = page.Dictionary()
				known, err = appendPage(known[:0], dictionary.Page())
			}
			data := page.Data()
			indexes, levels, present := data.Int32(), page.DefinitionLevels(), byte(leaf.MaxDefinitionLevel())
			for i := range int(page.NumValues()) {
				if present > 0 && levels[i] < present {
					all = append(all, missing)
				} else {
					all, indexes = append(all, known[indexes[0]]), indexes[1:]
				}
			}
		}
		if parquet.Release(page); err != nil {
			return nil, err
		}
	}
}
