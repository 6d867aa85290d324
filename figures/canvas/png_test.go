package canvas

import (
	"bytes"
	"image/png"
	"testing"
)

func TestPNGStatesItsSizeAndSidecars(t *testing.T) {
	meta := stamped
	meta.DPI = 254
	file := must(New(144, 72).Encode("png", meta))
	if size := must(png.Decode(bytes.NewReader(file))).Bounds().Size(); size != (point{X: 508, Y: 254}) {
		t.Errorf("the size is %v", size)
	}
	const tenThousandPerMetre = "pHYs\x00\x00\x27\x10\x00\x00\x27\x10\x01"
	for _, want := range []string{tenThousandPerMetre, meta.Title, meta.Sidecars[1].SHA256 + "  " + meta.Sidecars[1].Path} {
		if !bytes.Contains(file, []byte(want)) {
			t.Errorf("the file lacks %q", want)
		}
	}
}
