package canvas

import (
	"bytes"
	"math"
	"regexp"
	"strings"
	"testing"
)

func TestPDFTextCanBeSearched(t *testing.T) {
	t.Parallel()
	p := New(300, 200)
	lines := []string{`AVATAR To Wave, office {nb} (a) č Привет`, `Test error`, `$\mathbb{E}$`, `$\gamma$`}
	for i, text := range lines {
		p.Text(set(text), pt(40, 180-30*float64(i)), 0)
	}
	p.Text(set("Training Years"), pt(20, 20), math.Pi/2)
	text := run(t, folderWith(t, p, "pdf", Meta{}), "pdftotext", "-enc", "UTF-8", "figure.pdf", "-")
	for _, want := range []string{lines[0], lines[1], "𝔼", "γ", "Training Years"} {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in\n%s", want, text)
		}
	}
}

func TestPDFEmbedsTrueTypeSubsets(t *testing.T) {
	t.Parallel()
	p, block, used := New(100, 20), set(`Mean $\mathbb{E}[x]$`), map[string]bool{}
	p.Text(block, pt(5, 5), 0)
	for _, g := range block.Glyphs {
		used[g.Font.Name] = true
	}
	fonts := strings.Split(strings.TrimSpace(run(t, folderWith(t, p, "pdf", Meta{}), "pdffonts", "figure.pdf")), "\n")[2:]
	embedded := regexp.MustCompile(`^[A-Z]{6}\+\S+ +CID TrueType +Identity-H +yes yes yes`)
	for _, font := range fonts {
		if !embedded.MatchString(font) {
			t.Error(font)
		}
	}
	if len(fonts) != len(used) {
		t.Errorf("%d fonts, want %v", len(fonts), used)
	}
}

func TestPDFMetadata(t *testing.T) {
	t.Parallel()
	p, meta := New(234, 100), stamped
	meta.Title = hostile
	if file := must(p.Encode("pdf", meta)); bytes.Contains(file, []byte("Date")) || !bytes.Contains(file, []byte(meta.Sidecars[0].SHA256)) {
		t.Error("want the hashes in plain text, and no date")
	}
	info := run(t, folderWith(t, p, "pdf", meta), "pdfinfo", "-enc", "UTF-8", "figure.pdf")
	for _, want := range []string{printable(hostile), meta.Description, meta.sums(), "234 x 100 pts"} {
		if !strings.Contains(info, want) {
			t.Errorf("%q is not in\n%s", want, info)
		}
	}
}

func TestLaTeXIncludesPDF(t *testing.T) {
	t.Parallel()
	dir := folderWith(t, specimen(), "pdf", stamped)
	writeFile(t, dir, "paper.tex", []byte(`\documentclass{article}\usepackage{graphicx}\begin{document}\includegraphics{figure.pdf}\end{document}`))
	if log := run(t, dir, "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"); strings.Contains(strings.ToLower(log), "warning") {
		t.Error(log)
	}
	if text := run(t, dir, "pdftotext", "paper.pdf", "-"); !strings.Contains(text, "Training examples") {
		t.Errorf("the paper lacks the figure's text:\n%s", text)
	}
}
