package typeset

import (
	"strconv"
	"strings"
	"sync"
)

// spaces are the widths of the spacing commands, in eighteenths of an em.
var spaces = sync.OnceValue(func() map[string]length {
	return map[string]length{
		",": 3, "thinspace": 3, ":": 4, ">": 4, "medspace": 4, ";": 5, "thickspace": 5, " ": 5,
		"!": -3, "negthinspace": -3, "enspace": 9, "quad": 18, "qquad": 36,
	}
})

// space returns a space of so many eighteenths of an em.
func (p *parser) space(mu length, c context) box {
	b := box{width: p.size(c) * mu / 18}
	if mu > 0 {
		b.text = " "
	}
	return b
}

func (p *parser) phantom(t token, c context) atom {
	b := p.argument(t, c).boxed()
	b.marks, b.text = nil, ""
	switch t.name {
	case "hphantom":
		b.height, b.depth = 0, 0
	case "vphantom":
		b.width = 0
	}
	return atom{box: b}
}

// kern sets \mkern3mu or \hspace{0.5em}.
func (p *parser) kern(t token, c context) atom {
	const widest = 100 // of any unit
	size := p.size(c)
	var written strings.Builder
	if t.name == "hspace" {
		for _, part := range p.rawArgument(t) {
			written.WriteString(part.String())
		}
	} else {
		for p.skipSpace(); p.peek().r > 0 && written.Len() < 16 && !strings.HasSuffix(written.String(), "mu"); {
			written.WriteRune(p.next().r)
		}
	}
	for _, unit := range []struct {
		name string
		size length
	}{{"em", size}, {"ex", size.times(xHeight)}, {"mu", size / 18}, {"pt", length(em / p.points)}} {
		number, found := strings.CutSuffix(strings.TrimSpace(written.String()), unit.name)
		if n, err := strconv.ParseFloat(strings.TrimSpace(number), 64); found && err == nil && n >= -widest && n <= widest {
			b := p.space(length(n*18), c)
			b.width = length(n * float64(unit.size))
			return atom{box: b, class: glue}
		}
	}
	p.fail(errorf("%s needs a length such as 0.5em, 2pt or 3mu, up to %d, not %q", t, widest, written.String()))
	return atom{}
}
