package docs_test

import (
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var (
	htmlLink    = regexp.MustCompile(`(?:src|href)="([^"]*)"`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// scan returns where a page's links and pictures lead, and the anchors that GitHub gives its headings.
func scan(t *testing.T, page string) (links []string, anchors map[string]bool) {
	source := []byte(read(t, page))
	tree := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	addHTML := func(html []byte) {
		for _, match := range htmlLink.FindAllSubmatch(html, -1) {
			links = append(links, string(match[1]))
		}
	}
	anchors = map[string]bool{}
	must(t, ast.Walk(tree, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Link:
			links = append(links, string(node.Destination))
		case *ast.Image:
			links = append(links, string(node.Destination))
		case *ast.HTMLBlock:
			addHTML(node.Lines().Value(source))
		case *ast.RawHTML:
			addHTML(node.Segments.Value(source))
		case *ast.Heading:
			words := notInAnchor.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			stem := strings.ReplaceAll(words, " ", "-")
			anchor := stem
			for n := 1; anchors[anchor]; n++ {
				anchor = stem + "-" + strconv.Itoa(n)
			}
			anchors[anchor] = true
		}
		return ast.WalkContinue, nil
	}))
	return links, anchors
}

func TestLinksLeadSomewhereAndEveryPageIsLinked(t *testing.T) {
	manual, err := filepath.Glob("*.md")
	must(t, err)
	front, err := filepath.Glob("../*.md")
	must(t, err)
	links, anchors := map[string][]string{}, map[string]map[string]bool{} // by path from the repository's root
	for _, name := range append(front, manual...) {
		page := filepath.Join("docs", name)
		links[page], anchors[page] = scan(t, name)
	}
	linked := map[string]bool{}
	for page := range links {
		for _, link := range links[page] {
			address, err := url.Parse(link)
			must(t, err)
			if address.IsAbs() {
				continue
			}
			target := page
			if address.Path != "" {
				target = filepath.Join(filepath.Dir(page), address.Path)
				linked[target] = true
			}
			if _, err := os.Stat(filepath.Join("..", target)); err != nil {
				t.Errorf("%s links to %s, which does not exist", page, link)
			} else if address.Fragment != "" && !anchors[target][address.Fragment] {
				t.Errorf("%s links to %s, but there is no such heading", page, link)
			}
		}
	}
	for _, name := range manual {
		if !linked[filepath.Join("docs", name)] {
			t.Errorf("no page links to docs/%s", name)
		}
	}
}
