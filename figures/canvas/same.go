package canvas

import "bytes"

// Same reports whether two files in one format hold the same picture and metadata.
func Same(format string, a, b []byte) bool { return bytes.Equal(a, b) }
