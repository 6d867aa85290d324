package read

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/refig/refig/figures/table"
)

// MaxSheetCells bounds a sheet, which is held in memory as text, empty cells included.
const MaxSheetCells = 50_000_000

// walk calls start and end for each element of an XML part. End is given the text of the
// v and t elements, and of the formula, since the last cell or shared string began.
func (w *workbook) walk(part string, start func(xml.StartElement) error, end func(name string, text, formula []byte) error) error {
	r, err := w.archive.Open(part)
	if err != nil {
		return err
	}
	defer r.Close()
	decoder := xml.NewDecoder(r)
	var text, formula []byte
	inside, phonetic, depth := "", false, 0
	for err == nil {
		var token xml.Token
		token, err = decoder.RawToken()
		switch t := token.(type) {
		case xml.StartElement:
			if inside, depth = t.Name.Local, depth+1; inside == "c" || inside == "si" {
				text, formula = text[:0], formula[:0]
			} else if inside == "f" {
				formula = append(formula, '=')
			}
			phonetic = phonetic || inside == "rPh"
			err = start(t)
		case xml.EndElement:
			inside, depth, phonetic = "", depth-1, phonetic && t.Name.Local != "rPh"
			err = end(t.Name.Local, text, formula)
		case xml.CharData:
			if inside == "v" || inside == "t" && !phonetic {
				text = append(text, t...)
			} else if inside == "f" {
				formula = append(formula, t...)
			}
		}
	}
	switch {
	case errors.Is(err, errEnough) || errors.Is(err, io.EOF) && depth == 0:
		return nil
	case errors.Is(err, io.EOF):
		err = io.ErrUnexpectedEOF
	}
	return fmt.Errorf("%s: %w", part, err)
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

func (w *workbook) readTexts(part string) error {
	return w.walk(part, func(xml.StartElement) error { return nil }, func(name string, text, _ []byte) error {
		if name == "si" {
			w.texts = append(w.texts, strings.TrimSpace(strings.ReplaceAll(string(text), "_x000D_", "")))
		}
		if len(w.texts) > MaxSheetCells {
			return errSheetTooLarge
		}
		return nil
	})
}

var errSheetTooLarge = fmt.Errorf("it has more than %d cells, the limit", MaxSheetCells)

// rows returns at most limit rows of a sheet, without the empty ones and the empty columns on the left.
func (w *workbook) rows(s sheet, limit int) ([]row, error) {
	var rows []row
	var cell xml.StartElement
	line, column, left, budget := 0, 0, math.MaxInt, MaxSheetCells
	set := func(r *row, column int, text string) error {
		grow := max(0, column-len(r.cells))
		if budget -= max(grow, 1); budget < 0 || column > MaxColumns {
			return errSheetTooLarge
		}
		r.cells = append(r.cells, make([]string, grow)...)
		r.cells[column-1], left = text, min(left, column-1)
		return nil
	}
	// A merged cell's value stands in each of the rows that it spans.
	merge := func(area string) error {
		from, to, _ := strings.Cut(area, ":")
		column, top := reference(from)
		_, bottom := reference(to)
		i, found := slices.BinarySearchFunc(rows, top, func(r row, line int) int { return cmp.Compare(r.line, line) })
		for j := i + 1; found && column > 0 && column <= len(rows[i].cells) && j < len(rows) && rows[j].line <= bottom; j++ {
			if err := set(&rows[j], column, rows[i].cells[column-1]); err != nil {
				return err
			}
		}
		return nil
	}
	err := w.walk(s.part, func(e xml.StartElement) error {
		switch e.Name.Local {
		case "row":
			_, stated := reference(attribute(e, "r"))
			if line, column = max(line+1, stated), 0; len(rows) >= limit {
				return errEnough
			}
		case "c":
			stated, _ := reference(attribute(e, "r"))
			cell, column = e, cmp.Or(stated, column+1)
		case "mergeCell":
			return merge(attribute(e, "ref"))
		}
		return nil
	}, func(name string, raw, formula []byte) error {
		if name != "c" || column == 0 || line == 0 {
			return nil
		}
		text, err := w.cell(cell, strings.TrimSpace(string(raw)), formula)
		if text == "" {
			return err
		}
		if n := len(rows); n == 0 || rows[n-1].line != line {
			rows = append(rows, row{line: line})
		}
		return set(&rows[len(rows)-1], column, text)
	})
	for i := range rows {
		if err == nil {
			rows[i].cells = rows[i].cells[left:]
		}
	}
	return rows, err
}

// reference returns the column and line of a name such as AB12, counted from 1, or 0 where it gives none.
func reference(name string) (column, line int) {
	for ; name != "" && name[0]-'A' < 26 && column <= MaxColumns; name = name[1:] {
		column = 26*column + int(name[0]-'A') + 1
	}
	n, _ := strconv.ParseUint(name, 10, 31)
	return column, int(n)
}

// cell spells a cell's stored value, never its rounded display, as a CSV file would.
func (w *workbook) cell(e xml.StartElement, raw string, formula []byte) (string, error) {
	switch kind := attribute(e, "t"); {
	case raw == "" && kind != "str":
		return string(formula), nil // one that was never calculated must not pass as missing
	case kind == "s":
		i, err := strconv.Atoi(raw)
		if err != nil || i < 0 || i >= len(w.texts) {
			return "", fmt.Errorf("cell %s refers to a text that is not there", attribute(e, "r"))
		}
		return w.texts[i], nil
	case kind == "b":
		return strconv.FormatBool(raw == "1" || raw == "true"), nil
	case kind != "" && kind != "n":
		return raw, nil
	}
	const lastDay = 2_958_465 // the end of 9999
	style, _ := strconv.Atoi(cmp.Or(attribute(e, "s"), "0"))
	if style < 0 || style >= len(w.formats) || w.formats[style] == asNumber {
		return w.spell(raw), nil
	}
	days, ok := plainNumber(raw)
	if !ok || days < 0 || days > lastDay {
		return w.spell(raw), nil
	}
	ms := milliseconds(days)
	if w.formats[style] == asClock && days < 366 {
		return fmt.Sprintf("%02d%s", ms/time.Hour.Milliseconds(), time.UnixMilli(ms).UTC().Format(":04:05.999")), nil
	}
	if days < 60 && w.epoch.Equal(excelEpoch) { // Excel counts a 29 February 1900
		ms += 24 * time.Hour.Milliseconds()
	}
	return table.TimeValue(time.UnixMilli(w.epoch.UnixMilli() + ms)).String(), nil
}
