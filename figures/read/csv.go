package read

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refig/refig/figures/parallel"
	"github.com/refig/refig/figures/table"
)

// chunkSize is how much text one core takes at a time.
const chunkSize = 1 << 18

// sepLine matches the first line by which Excel is told the delimiter.
var sepLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^"?(?i:sep)=([\t -!#-~])"?[,;]*\r?\n`) })

// csv reads delimited text.
func (f *file) csv(text string) (*table.Table, error) {
	if err := f.refuseOthers("delimited text", "header", "start", "footer", "delimiter"); err != nil {
		return nil, err
	}
	if start := text[:min(len(text), chunkSize)]; strings.Contains(strings.ReplaceAll(start+"\n", "\r\n", ""), "\r") {
		text = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(text)
	}
	s := splitter{file: f, text: text, line: 1}
	if m := sepLine().FindStringSubmatch(text[:min(len(text), chunkSize)]); m != nil {
		s.text, s.line, s.delimiter = text[len(m[0]):], 2, m[1][0]
	}
	switch {
	case f.Delimiter == `\t`:
		s.delimiter = '\t'
	case f.Delimiter != "":
		s.delimiter = f.Delimiter[0]
	case s.delimiter == 0:
		s.delimiter = s.findDelimiter()
	}
	chunks := s.chunks()
	t, err := f.grid(chunks, s.delimiter)
	// A stray quote can put a cut inside a quoted cell, which then seems never to close.
	split := func(i int) error { return chunks[i].each(func(*row) error { return nil }) }
	if err != nil && len(chunks) > 1 && parallel.Try(len(chunks), split) != nil {
		return f.grid([]part{s.part()}, s.delimiter)
	}
	return t, err
}

// chunks cuts the text at line ends that have an even number of quotes before them.
func (s splitter) chunks() []part {
	var parts []part
	for rest, first := s.text, s.line; rest != ""; {
		end := min(len(rest), chunkSize)
		quotes := strings.Count(rest[:end], `"`)
		for line := range strings.Lines(rest[end:]) {
			end += len(line)
			if quotes += strings.Count(line, `"`); quotes%2 == 0 {
				break
			}
		}
		p := splitter{file: s.file, text: rest[:end], line: first, delimiter: s.delimiter}.part()
		parts, rest, first = append(parts, p), rest[end:], first+p.most
	}
	return parts
}

func (s splitter) part() part {
	lines := strings.Count(s.text, "\n")
	if !strings.HasSuffix(s.text, "\n") {
		lines++
	}
	return part{most: lines, size: len(s.text), each: s.each}
}

// oneColumn is the delimiter of a file that has none.
const oneColumn = '\n'

// findDelimiter returns the delimiter that cuts most of the first rows into equally many cells.
func (s splitter) findDelimiter() byte {
	sample := func(delimiter byte) ([]row, error) {
		s.delimiter = delimiter
		rows, err := s.file.head([]part{{each: s.each}})
		return slices.DeleteFunc(rows, func(r row) bool { return r.hash == comment }), err
	}
	lines, _ := sample(oneColumn) // a wrong delimiter may well end in an error
	if len(lines) == 0 {
		return ','
	}
	best, bestScore := byte(oneColumn), 0
	// In order of preference: commas also occur in numbers, and spaces anywhere.
	for _, delimiter := range []byte("\t;,| ") {
		if !slices.ContainsFunc(lines, func(r row) bool { return strings.IndexByte(r.cells[0], delimiter) >= 0 || r.quoted }) {
			continue
		}
		rows, err := sample(delimiter)
		if len(rows) == 0 && err != nil && strings.Count(lines[0].cells[0], string(delimiter)) >= MaxColumns {
			return delimiter // so that the limit is reported
		}
		width, score := usualWidth(rows)
		if score == 0 {
			continue
		}
		// Spaces count only if no other delimiter suits most lines, they suit most, and they set values apart.
		if delimiter == ' ' && (2*bestScore > len(lines) || 2*score < len(rows) || !slices.ContainsFunc(rows, row.hasValue)) {
			continue
		}
		// One name above cells such as 1,5 or run 1 is one column.
		if len(rows[0].cells) == 1 && (score == 1 || delimiter == ' ' && len(rows[1].cells) == width && rows[1].hasValue() ||
			!slices.ContainsFunc(lines[1:], row.hasWord)) {
			continue
		}
		if score > bestScore {
			best, bestScore = delimiter, score
		}
	}
	return best
}
