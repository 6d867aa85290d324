package typeset

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// texBoxes returns the width, height and depth that pdflatex gives each label at 10 pt.
func texBoxes(t *testing.T, packages string, texts []string) [][3]float64 {
	t.Helper()
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("no pdflatex")
	}
	var source strings.Builder
	source.WriteString(`\documentclass{article}\usepackage{` + packages + `}\newwrite\out\immediate\openout\out=boxes.txt\begin{document}`)
	for _, text := range texts {
		source.WriteString(`\setbox0\hbox{` + text + `}\immediate\write\out{\the\wd0 \space\the\ht0 \space\the\dp0}` + "\n")
	}
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.tex"), []byte(source.String()+`\end{document}`), 0o600); err != nil {
		t.Fatal(err)
	}
	latex := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-draftmode", "a.tex")
	latex.Dir = dir
	if log, err := latex.CombinedOutput(); err != nil {
		if strings.Contains(string(log), "not found") {
			t.Skipf("pdflatex lacks a package or a font:\n%s", log)
		}
		t.Fatalf("%v\n%s", err, log)
	}
	data, err := os.ReadFile(filepath.Join(dir, "boxes.txt"))
	if err != nil {
		t.Fatal(err)
	}
	numbers := strings.NewReader(strings.ReplaceAll(string(data), "pt", ""))
	boxes := make([][3]float64, len(texts))
	for i := range boxes {
		if _, err := fmt.Fscan(numbers, &boxes[i][0], &boxes[i][1], &boxes[i][2]); err != nil {
			t.Fatal(err)
		}
	}
	return boxes
}

// Empty atoms have no width, so a row of them measures the spacing alone.
func TestSpacingIsTeXs(t *testing.T) {
	classes := strings.Fields("ord op bin rel open close punct inner")
	var texts []string
	for _, style := range []string{`\textstyle`, `\scriptstyle`} {
		for i := range 8 * 8 * 8 {
			texts = append(texts, fmt.Sprintf(`$%s\math%s{}\math%s{}\math%s{}$`, style, classes[i/64], classes[i/8%8], classes[i%8]))
		}
	}
	for i, tex := range texBoxes(t, "amsmath", texts) {
		got, want := set(t, texts[i]).Width*1.8, tex[0]*1.8 // in mu
		if strings.Contains(texts[i], "script") {
			got, want = got/0.74, want/0.8194 // the quad of our scripts, and of cmsy7
		}
		if math.Abs(got-want) > 0.01 {
			t.Errorf("%s: %.2f mu, but TeX has %.2f", texts[i], got, want)
		}
	}
}

// The fonts differ, above all in the widths of Greek and calligraphic letters.
func TestLabelsAreTheSizeOfTeXs(t *testing.T) {
	texts := labels(t)
	for i, tex := range texBoxes(t, "amsmath,amssymb,mathptmx,bm", texts) {
		b := set(t, texts[i])
		width, ascent, descent := b.Width/tex[0], b.Ascent-max(tex[1], b.CapHeight), b.Descent-max(tex[2], 2.16)
		if math.Abs(width-1) > 0.25 || math.Abs(ascent) > 1.2 || math.Abs(descent) > 1.2 {
			t.Errorf("%s is %.2f times as wide as TeX's, %.2f pt higher and %.2f pt deeper", texts[i], width, ascent, descent)
		}
	}
}

func TestSpellingsThatMeanTheSame(t *testing.T) {
	for _, c := range [][2]string{
		{`$γ ≤ x − y × 2$`, `$\gamma \le x - y \times 2$`},
		{`$x²⁺³ + y₁$`, `$x^{2+3} + y_1$`},
		{"$\u03b2\u0302$", `$\hat\beta$`},
		{`$f''$`, `$f^{\prime\prime}$`},
		{`$f'^2_i$`, `$f_i^{\prime 2}$`},
		{`$x_i^2$`, `$ x ^ {2} _ {i} $`},
		{`$\frac12$`, `$\frac{1}{2}$`},
		{`$x_\mathrm{a}$`, `$x_{\rm a}$`},
		{`$ℝ^d$`, `$\mathbb R^d$`},
		{`$a \not= b$`, `$a \ne b$`},
		{`$\bm\theta$`, `$\boldsymbol{\theta}$`},
		{`$\log x$`, `$\operatorname{log} x$`},
		{`$\left\lVert x\right\rVert$`, `$\left\|x\right\|$`},
		{`\(x\)`, `$$x$$`},
		{`\ensuremath{x}`, `$x$`},
		{`$\text{a $x$}$`, `a $x$`},
		{"Schro\u0308dinger\u200b", `Schr\"odinger`},
		{"a\r\nb", `a \\ b`},
		{`95\% \& up`, `95% & up`},
	} {
		a, b := set(t, c[0]), set(t, c[1])
		if !reflect.DeepEqual(a.Glyphs, b.Glyphs) || !reflect.DeepEqual(a.Rules, b.Rules) {
			t.Errorf("%s differs from %s", c[0], c[1])
		}
	}
}
