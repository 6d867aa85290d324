// Package reference describes configs and models from the tags of their structs: as text, as Markdown and as JSON Schema.
package reference

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/refig/refig/figures/model"
	"github.com/refig/refig/figures/spec"
)

const openColumns = "They depend on the parameters."

// ListModels writes a line about each model, for a terminal.
func ListModels(to io.Writer, models []*model.Model) error {
	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	for _, m := range models {
		fmt.Fprintf(w, "%s\t%s\n", m.Name, m.Doc)
	}
	return w.Flush()
}

// DescribeModel writes a model's parameters and columns, for a terminal.
func DescribeModel(to io.Writer, m *model.Model) error {
	w := tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s: %s\n\nParameters:\n", m.Name, m.Doc)
	for _, row := range paramRows(m) {
		fmt.Fprintln(w, "  "+strings.Join(row, "\t"))
	}
	fmt.Fprintln(w, "\nColumns, after those of swept parameters:")
	if m.Columns == nil {
		fmt.Fprintln(w, "  "+openColumns)
	}
	for _, row := range columnRows(m) {
		fmt.Fprintln(w, "  "+strings.Join(row, "\t"))
	}
	return w.Flush()
}

// ModelsMarkdown returns an index of the models, and a section with the parameters and columns of each.
func ModelsMarkdown(models []*model.Model) string {
	index, sections := "| Model | Gives |\n|---|---|\n", ""
	for _, m := range models {
		index += fmt.Sprintf("| [`%s`](#%s) | %s |\n", m.Name, strings.ToLower(strings.ReplaceAll(m.Name, ".", "")), markdownText(m.Doc))
		sections += fmt.Sprintf("\n## %s\n\n%s\n\n", m.Name, markdownText(m.Doc))
		sections += MarkdownTable([]string{"Parameter", "Takes", "Need", "Meaning"}, paramRows(m)) + "\n"
		if m.Columns == nil {
			sections += "Columns: " + strings.ToLower(openColumns) + "\n"
		} else {
			sections += MarkdownTable([]string{"Column", "Type", "Meaning"}, columnRows(m))
		}
	}
	return index + sections
}

// MarkdownTable returns a table whose first column is code, and whose other cells are plain text.
func MarkdownTable(header []string, rows [][]string) string {
	text := "| " + strings.Join(header, " | ") + " |\n|" + strings.Repeat("---|", len(header)) + "\n"
	for _, row := range rows {
		text += "| `" + row[0] + "` |"
		for _, cell := range row[1:] {
			text += " " + markdownText(cell) + " |"
		}
		text += "\n"
	}
	return text
}

func markdownText(text string) string {
	return strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "$", `\$`, "<", `\<`, "`", "\\`", "](", `]\(`, "\n", " ").Replace(text)
}

func paramRows(m *model.Model) (rows [][]string) {
	if m.TakesInput {
		need := presence(model.Param{Required: m.NeedsInput})
		rows = append(rows, []string{"input", "a table", need, "the name of a table, written beside params"})
	}
	for _, p := range m.Params {
		rows = append(rows, []string{p.Name, domain(p), presence(p), p.Doc})
	}
	return rows
}

func columnRows(m *model.Model) (rows [][]string) {
	for _, c := range m.Columns {
		rows = append(rows, []string{c.Name, string(c.Type), c.Doc})
	}
	return rows
}

// domain says which values a parameter takes.
func domain(p model.Param) string {
	parts := []string{string(p.Type)}
	if p.Enum != nil {
		parts = []string{`"` + strings.Join(p.Enum, `" or "`) + `"`}
	} else if p.Column {
		parts = []string{"column"}
	}
	if p.List {
		parts[0] += " list"
	}
	for _, bound := range p.Bounds {
		parts = append(parts, bound.String())
	}
	return strings.Join(parts, ", ")
}

func presence(p model.Param) string {
	switch {
	case p.Required:
		return "required"
	case p.Default == nil:
		return "optional"
	}
	return "default " + spec.Spell(p.Default...)
}
