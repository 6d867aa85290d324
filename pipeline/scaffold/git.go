package scaffold

import (
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refig/refig/pipeline/disk"
	"github.com/refig/refig/pipeline/sidecar"
)

const (
	attributesFile = ".gitattributes"
	workflowFile   = ".github/workflows/refig.yml"
)

// keepLineEnds stops git from changing hashed files. Beside other work, it speaks only for refig's own folders.
func (p *project) keepLineEnds(root *os.Root, alone bool) error {
	const everything = "* -text"
	old, err := fs.ReadFile(p.root, attributesFile)
	rules := []string{everything}
	if !alone || err == nil {
		rules = []string{folderRule(p.Configs), folderRule(p.Out)}
	}
	lines := strings.Split(strings.ReplaceAll(string(old), "\r", ""), "\n")
	rules = slices.DeleteFunc(rules, func(rule string) bool { return slices.Contains(lines, rule) || slices.Contains(lines, everything) })
	added := "# refig hashes these files, so git must not change their line ends.\n" + strings.Join(rules, "\n") + "\n"
	if err != nil || len(rules) == 0 {
		return p.put(root, file{attributesFile, added}, "created", os.O_CREATE|os.O_EXCL)
	}
	return p.put(root, file{attributesFile, "\n" + added}, "extended", os.O_APPEND)
}

func folderRule(folder string) string {
	pattern := "/" + strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`).Replace(folder) + "/**"
	if strings.ContainsAny(pattern, " \t\"") {
		pattern = strconv.Quote(pattern)
	}
	return pattern + " -text"
}

// workflow returns a GitHub Actions workflow that runs a refig's check.
func (p *project) workflow(refig string) file {
	folder, _ := filepath.Rel(disk.Repository(p.Dir, p.Dir), p.Dir) // the one holds the other
	if _, err := fs.Lstat(p.root, workflowFile); err != nil && folder != "." {
		p.note("GitHub reads workflows only at the top of a repository: move %s there.", workflowFile)
	} else if err == nil && p.Model && !p.mentions(workflowFile, refig) {
		p.note("For CI to notice a change to a model, make %s run:\n  %s check", workflowFile, refig)
	}
	return file{workflowFile, template("workflow.yml", "@REFIG@", refig, "@FOLDER@", strconv.Quote(filepath.ToSlash(folder)))}
}

// noteIgnored names the rules that would keep results out of git. Many repositories ignore out/, data/ or *.pdf.
func (p *project) noteIgnored() {
	args := []string{"check-ignore", "--verbose", "--", p.exampleData()}
	results := []string{"example.svg", "example.pdf", sidecar.Page, sidecar.RecordPath("example"), sidecar.SidecarPath("example", "runs")}
	for _, name := range results {
		args = append(args, path.Join(p.Out, name))
	}
	git := exec.Command("git", args...)
	git.Dir = p.Dir
	matches, _ := git.Output() // it fails if nothing is ignored, or there is no git
	var rules []string
	for line := range strings.Lines(string(matches)) {
		if rule, _, _ := strings.Cut(line, "\t"); !strings.Contains(rule, ":!") && !slices.Contains(rules, rule) {
			rules = append(rules, rule)
		}
	}
	if rules != nil {
		p.note("git ignores files that refig check needs (%s). Add these lines to .gitignore:\n  !/%s/\n  !/%[2]s/**\n  !/%s/**",
			strings.Join(rules, ", "), p.Out, p.Configs)
	}
}
