package typeset

import (
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansbolditalic"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifbold"
	"codeberg.org/go-fonts/liberation/liberationserifbolditalic"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	"codeberg.org/go-fonts/liberation/liberationserifregular"
)

type shape uint8

func shapeOf(isBold, isItalic bool) (s shape) {
	if isBold {
		s |= 2
	}
	if isItalic {
		s |= 1
	}
	return s
}

type family [4]func() *Font

func (f *family) face(s shape) *Font { return f[s]() }

func builtIn(name string, data []byte) func() *Font {
	return sync.OnceValue(func() *Font {
		f, err := parseFont(name, data)
		if err != nil {
			panic(err)
		}
		return f
	})
}

var (
	serif = family{
		builtIn("LiberationSerif", liberationserifregular.TTF),
		builtIn("LiberationSerif-Italic", liberationserifitalic.TTF),
		builtIn("LiberationSerif-Bold", liberationserifbold.TTF),
		builtIn("LiberationSerif-BoldItalic", liberationserifbolditalic.TTF),
	}
	sans = family{
		builtIn("LiberationSans", liberationsansregular.TTF),
		builtIn("LiberationSans-Italic", liberationsansitalic.TTF),
		builtIn("LiberationSans-Bold", liberationsansbold.TTF),
		builtIn("LiberationSans-BoldItalic", liberationsansbolditalic.TTF),
	}
	dejaVuSans = builtIn("DejaVuSans", dejavusans.TTF)
)

func newFamily(o Options) (*family, error) {
	if o.Sans {
		return &sans, nil
	}
	return &serif, nil
}
