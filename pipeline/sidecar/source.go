package sidecar

import "github.com/refig/refig/figures/code"

// How files are kept changes nothing in them.
func init() { code.Exempt() }
