package read

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"time"

	"github.com/refig/refig/figures/table"
)

const workbookPart = "xl/workbook.xml"

// A workbook is what the sheets of an xlsx file share (ECMA-376, part 1).
type workbook struct {
	*file
	archive *zip.Reader
	sheets  []sheet
	texts   []string // the shared strings
	formats []format // by style
	epoch   time.Time
}

type sheet struct {
	Name  string `xml:"name,attr"`
	State string `xml:"state,attr"`
	ID    string `xml:"id,attr"`
	part  string
}

// xlsx reads one sheet of a workbook.
func (f *file) xlsx(archive *zip.Reader) (*table.Table, error) {
	if err := f.refuseOthers("an xlsx workbook", "sheet", "header", "start", "footer"); err != nil {
		return nil, err
	}
	f.hasNumbers = true
	w := &workbook{file: f, archive: archive}
	if err := w.open(); err != nil {
		return nil, w.damaged(err)
	}
	s, err := w.choose()
	if err != nil {
		return nil, err
	}
	rows, err := w.rows(s, MaxRows)
	if err != nil {
		return nil, w.damaged(err)
	}
	return f.grid([]part{partOf(rows)}, 0)
}

func (w *workbook) damaged(err error) error {
	return w.errorf(0, "the workbook cannot be read: %v", err)
}

// choose returns the sheet that is asked for, or else the only visible one that holds a table.
func (w *workbook) choose() (sheet, error) {
	var names []string
	for _, s := range w.sheets {
		if names = append(names, s.Name); strings.EqualFold(strings.TrimSpace(s.Name), w.Sheet) {
			return s, nil
		}
	}
	if w.Sheet != "" {
		return sheet{}, w.errorf(0, "the workbook has no sheet %q", w.Sheet).Suggest(w.Sheet, names)
	}
	const sample = 50
	var best []sheet
	bestRank := 0
	for _, s := range w.sheets {
		if s.State != "" && s.State != "visible" {
			continue
		}
		rows, err := w.rows(s, sample)
		if err != nil {
			return s, w.damaged(err)
		}
		// A sheet of notes has one column of words.
		rank := min(len(rows), 1)
		if _, wide := usualWidth(rows); wide > 1 || len(rows) > 2 && rows[len(rows)-1].hasValue() {
			rank = 2
		}
		if rank > bestRank {
			best, bestRank = nil, rank
		}
		if rank == bestRank {
			best = append(best, s)
		}
	}
	if bestRank == 0 {
		return sheet{}, w.errorf(0, "the workbook is empty")
	}
	if len(best) > 1 {
		return sheet{}, w.errorf(0, "the workbook has data on several sheets, such as %q and %q", best[0].Name, best[1].Name).
			Hintf("choose one, as in sheet = %q", best[0].Name)
	}
	return best[0], nil
}

func (w *workbook) open() error {
	var book struct {
		Properties struct {
			Date1904 bool `xml:"date1904,attr"`
		} `xml:"workbookPr"`
		Sheets []sheet `xml:"sheets>sheet"`
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := errors.Join(w.unmarshal(workbookPart, &book), w.unmarshal("xl/_rels/workbook.xml.rels", &links)); err != nil {
		return err
	}
	if w.epoch = excelEpoch; book.Properties.Date1904 {
		w.epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	parts := map[string]string{} // worksheets by id, and the others by type
	for _, link := range links.All {
		part, absolute := strings.CutPrefix(link.Target, "/")
		if !absolute {
			part = path.Join("xl", part)
		}
		if key := path.Base(link.Type); key == "worksheet" {
			parts[link.ID] = part
		} else {
			parts[key] = part
		}
	}
	for _, s := range book.Sheets {
		if s.part = parts[s.ID]; s.part != "" {
			w.sheets = append(w.sheets, s)
		}
	}
	if part := parts["sharedStrings"]; part != "" {
		if err := w.readTexts(part); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	if part := parts["styles"]; part != "" {
		return w.readFormats(part)
	}
	return nil
}

func (w *workbook) unmarshal(part string, into any) error {
	r, err := w.archive.Open(part)
	if err != nil {
		return err
	}
	defer r.Close()
	if err := xml.NewDecoder(r).Decode(into); err != nil {
		return fmt.Errorf("%s: %w", part, err)
	}
	return nil
}
