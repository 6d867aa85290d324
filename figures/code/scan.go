package code

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"go/scanner"
	"go/token"
	"io/fs"
	"path"
	"strconv"
	"strings"
)

// A digest is one package's own code: its hash, empty if it has none, and what it imports.
type digest struct {
	hash    string
	imports []string
}

func scan(source fs.FS) (digest, error) {
	var d digest
	var stream []byte
	err := fs.WalkDir(source, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || strings.HasPrefix(path.Base(name), "._") {
			return err
		}
		content, err := fs.ReadFile(source, name)
		if err != nil {
			return err
		}
		if path.Ext(name) == ".go" {
			file := tokenize(content)
			if err := checkEmbeds(source, name, file.embeds); err != nil {
				return err
			}
			content, d.imports = file.tokens, append(d.imports, file.imports...)
		}
		if len(content) > 0 {
			stream = append(fmt.Appendf(stream, "%q %d\n", name, len(content)), content...)
		}
		return nil
	})
	if len(stream) > 0 {
		sum := sha256.Sum256(stream)
		d.hash = hex.EncodeToString(sum[:8])
	}
	return d, err
}

// checkEmbeds refuses data that the package embeds but leaves out of its source: it could change unnoticed.
func checkEmbeds(source fs.FS, name string, patterns []string) error {
	for _, pattern := range patterns {
		pattern = strings.TrimPrefix(strings.Trim(pattern, "\"`"), "all:")
		if matches, _ := fs.Glob(source, pattern); len(matches) == 0 {
			return fmt.Errorf("%s embeds %s: add it to the //go:embed line of the registered source too", name, pattern)
		}
	}
	return nil
}

type goFile struct {
	tokens          []byte // empty for a file that declares nothing
	imports, embeds []string
}

func tokenize(content []byte) goFile {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(content)), content, nil, scanner.ScanComments)
	file := goFile{tokens: make([]byte, 0, len(content))}
	declaration, previous := token.PACKAGE, token.ILLEGAL
	for {
		_, tok, text := s.Scan()
		switch tok {
		case token.EOF:
			if declaration == token.PACKAGE {
				return goFile{}
			}
			return file
		case token.COMMENT:
			if patterns, ok := strings.CutPrefix(text, "//go:embed "); ok {
				file.embeds = append(file.embeds, strings.Fields(patterns)...)
			} else if !strings.HasPrefix(text, "//go:build ") {
				continue
			}
		case token.IMPORT, token.FUNC, token.TYPE, token.VAR, token.CONST:
			declaration = tok
		case token.STRING:
			if imported, err := strconv.Unquote(text); err == nil && declaration == token.IMPORT {
				file.imports = append(file.imports, imported)
			}
		case token.SEMICOLON:
			text = ""
		case token.RPAREN, token.RBRACK, token.RBRACE:
			// A separator before a closing bracket only says that the bracket has a line of its own.
			if previous == token.COMMA || previous == token.SEMICOLON {
				file.tokens = file.tokens[:len(file.tokens)-2]
			}
		}
		if text == "" {
			text = tok.String()
		}
		file.tokens, previous = append(append(file.tokens, text...), 0), tok
	}
}
