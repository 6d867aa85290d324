package page

import (
	"embed"

	"github.com/refig/refig/figures/code"
)

//go:embed *.go page.css page.js
var source embed.FS

func init() { code.Register(source) }
