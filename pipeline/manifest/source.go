package manifest

import "github.com/refig/refig/figures/code"

// Labelling and hashing inputs cannot change a table or a picture.
func init() { code.Exempt() }
