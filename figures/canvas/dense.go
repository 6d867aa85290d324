package canvas

import (
	"image"
	"math"
	"slices"
	"strings"
)

const (
	// vectorBudget is the number of vertices that SVG and PDF hold, at about
	// ten bytes each. Beyond it, the heaviest marks become images.
	vectorBudget = 60_000
	// markerWeight is what a marker costs, in vertices.
	markerWeight = 6
	// lightWeight is the weight below which a mark, such as an axis, always stays vector.
	lightWeight = 32
	// rasterDPI is the resolution of those images. It falls, but not below
	// coarsestDPI, while they would take more than rasterBudget bytes together.
	rasterDPI, coarsestDPI = 300, 96
	rasterBudget           = 600_000
	// maxRasterSide bounds the memory that a poster takes, in pixels.
	maxRasterSide = 6000
)

// crowd reports whether g holds so many marks, such as error bars, that they count as one.
func (g *group) crowd() bool {
	return len(g.items) > 2*fewCells && !slices.ContainsFunc(g.items, func(it item) bool { return weight(it) == 0 })
}

// weight is what a mark costs as vectors. It is zero for text, plain images and groups that are not crowds.
func weight(it item) (sum int) {
	switch it := it.(type) {
	case *group:
		if it.crowd() {
			for _, part := range it.items {
				sum += markerWeight + weight(part)
			}
		}
	case *shape:
		return len(it.path.points)
	case *bitmap:
		return it.noise
	case *markers:
		return markerWeight * len(it.at)
	}
	return sum
}

// weights lists the weight of each mark, within groups too.
func weights(items []item) (all []int) {
	for _, it := range items {
		if g, ok := it.(*group); ok && !g.crowd() {
			all = append(all, weights(g.items)...)
		} else {
			all = append(all, weight(it))
		}
	}
	return all
}

// split sums the weights below a threshold, and the rest.
func split(weights []int, threshold int) (light, heavy int) {
	for _, w := range weights {
		if w < threshold {
			light += w
		} else {
			heavy += w
		}
	}
	return light, heavy
}

// vectorItems returns the display list for SVG and PDF, which share its images.
func (p *Picture) vectorItems() []item {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.vector == nil {
		all, f := weights(p.items), flattener{threshold: 2 * vectorBudget}
		for light := math.MaxInt; light > vectorBudget && f.threshold >= 2*lightWeight; {
			f.threshold /= 2
			light, f.total = split(all, f.threshold)
		}
		p.vector = f.flatten(p.items, p.page())
	}
	return p.vector
}

// A flattener turns marks that weigh threshold or more into images.
type flattener struct {
	threshold int
	total     int // the weight of all such marks
}

func (f flattener) light(it item) bool {
	if g, ok := it.(*group); ok && !g.crowd() {
		return slices.ContainsFunc(g.items, f.light)
	}
	return weight(it) < f.threshold
}

// flatten makes one image of each run of heavy items, so that a hundred series cost no more than one.
func (f flattener) flatten(items []item, visible box) (flat []item) {
	for len(items) > 0 {
		n := slices.IndexFunc(items, f.light)
		if n < 0 {
			n = len(items)
		}
		g, isGroup := items[0].(*group)
		b, isBitmap := items[0].(*bitmap)
		switch {
		case isGroup && g.crowd() && n == 0:
			flat = append(flat, g)
		case isGroup && !g.crowd() && n <= 1:
			inside := visible
			if g.clip != nil {
				inside = visible.Intersect(*g.clip)
			}
			flat = append(flat, &group{name: g.name, clip: g.clip, items: f.flatten(g.items, inside)})
		case n > 0:
			flat = append(flat, f.rasterise(items[:n], visible))
		case isBitmap:
			flat = append(flat, b.enlarged())
		default:
			flat = append(flat, items[0])
		}
		items = items[max(n, 1):]
	}
	return flat
}

// rasterise returns a group that holds an image of the items, under their names.
func (f flattener) rasterise(items []item, visible box) *group {
	var names []string
	for _, it := range items {
		if g, ok := it.(*group); ok && g.name != "" {
			names = append(names, g.name)
		}
	}
	result := &group{name: strings.Join(names, ", ")}
	area := (&group{items: items, clip: &visible}).bounds()
	if area.Empty() {
		return result
	}
	dot := max(72*grid/rasterDPI, max(area.Dx(), area.Dy())/maxRasterSide+1)
	size := area.Size().Add(point{X: dot - 1, Y: dot - 1}).Div(dot)
	area.Max = area.Min.Add(size.Mul(dot))
	_, share := split(weights(items), f.threshold)
	budget := int(rasterBudget * int64(share) / int64(f.total))
	fine, cost := render(items, area, size).translucent()
	img := fine
	for dpi := rasterDPI; cost > budget && dpi > coarsestDPI; {
		// The cost goes with the number of pixels.
		dpi = max(coarsestDPI, int(float64(dpi)*math.Sqrt(float64(budget)/float64(cost)))-5)
		img, cost = render([]item{&bitmap{box: area, image: fine}}, area, size.Mul(dpi).Div(rasterDPI).Add(point{X: 1, Y: 1})).translucent()
	}
	result.items = []item{&bitmap{box: area, image: img}}
	return result
}

// translucent returns what was painted, and about how many bytes it takes as
// a PNG; the true number would make the picture depend on the compressor.
// Differences too small to see are dropped, which lengthens runs.
func (r *raster) translucent() (img *image.NRGBA, cost int) {
	const faint, alphaStep, tolerance = 32, 15, 6 * 0x101
	img = image.NewNRGBA(box{Max: r.size})
	var last [4]uint8
	if first := slices.IndexFunc(r.pixels, func(p pixel) bool { return p.alpha() > 0x100 }); first >= 0 {
		last = r.pixels[first].straight()
	}
	for i, p := range r.pixels {
		now := last
		alpha := int(p.alpha())
		for c := range 3 {
			if abs(int(p.channel(c))-int(last[c])*alpha/0xff) > tolerance {
				now = p.straight()
				cost += 3 * 8
				break
			}
		}
		if alpha >>= 8; alpha > faint {
			alpha = (alpha + alphaStep/2) / alphaStep * alphaStep
		}
		if now[3] = uint8(alpha); now[3] != last[3] {
			cost += 8
		}
		last = now
		copy(img.Pix[4*i:], now[:])
	}
	return img, cost / 8
}
