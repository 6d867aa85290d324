// Package page writes the reviewer's page.
package page

import (
	"fmt"
	"html"

	"github.com/refig/refig/figures/chart"
	"github.com/refig/refig/figures/table"
	"github.com/refig/refig/pipeline/sidecar"
)

// Index returns index.html for the records, which are in order of name.
func Index(records []*sidecar.Record) ([]byte, error) {
	b := []byte("<!doctype html>\n")
	for _, record := range records {
		b = fmt.Appendf(b, "<h2>%s</h2>\n", html.EscapeString(record.Figure))
	}
	return b, nil
}

// A Figure is what a preview is made from.
type Figure struct {
	Name     string
	Sidecars []sidecar.Sidecar
	Tables   []*table.Table // one for each sidecar
	Drawing  *chart.Drawing // nil if the figure draws nothing
	Uses     []int          // for each of the drawing's uses, the sidecar that it was drawn from
}

// Preview returns the script that gives the page a figure's rows, or nil if it has none.
func Preview(Figure) ([]byte, error) { return nil, nil }
