package diag

import "github.com/refig/refig/figures/code"

// The wording of a mistake changes no result.
func init() { code.Exempt() }
