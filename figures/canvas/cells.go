package canvas

import (
	"image"

	"gonum.org/v1/plot/vg"
)

// fewCells is the number of cells up to which each is a rectangle of its own.
const fewCells = 2500

// A bitmap is an image stretched over a box. Its first row is at the top.
type bitmap struct {
	box   box
	image *image.NRGBA
	crisp bool // its pixels are cells, which a viewer must not blend
	noise int  // how many of its pixels differ from the one before, if that is too many to store
}

func (b *bitmap) bounds() box { return b.box }

// DrawImage is [Picture.Cells], by the name that gonum's plotters use.
func (p *Picture) DrawImage(r vg.Rectangle, img image.Image) { p.Cells(r, img) }

// Cells fills r with a grid of sharp cells, one for each pixel of img, whose
// first column is at r.Min.X and whose first row is at r.Max.Y.
func (p *Picture) Cells(r vg.Rectangle, img image.Image) {
	area, from := p.place(r), img.Bounds()
	if area.Canon().Empty() || from.Empty() {
		return
	}
	cells := image.NewNRGBA(box{Max: from.Size()})
	for y := range from.Dy() {
		for x := range from.Dx() {
			source := from.Min.Add(point{X: x, Y: y})
			if area.Dx() < 0 {
				source.X = from.Max.X - 1 - x
			}
			if area.Dy() < 0 {
				source.Y = from.Max.Y - 1 - y
			}
			cells.SetNRGBA(x, y, straight(img.At(source.X, source.Y)))
		}
	}
	if from.Dx()*from.Dy() <= fewCells && cells.Opaque() {
		p.add(shingles(area.Canon(), cells))
	} else {
		p.add(&bitmap{box: area.Canon(), image: cells, crisp: true, noise: noiseOf(cells)})
	}
}

// noiseOf counts the changes of colour along an image's rows. It is zero if they are few enough to fit the budget for images.
func noiseOf(img *image.NRGBA) (changes int) {
	const bytesEach = 4
	for i := 4; i < len(img.Pix); i += 4 {
		if [4]uint8(img.Pix[i:]) != [4]uint8(img.Pix[i-4:]) {
			changes++
		}
	}
	if changes*bytesEach <= rasterBudget {
		return 0
	}
	return changes
}

// shingles lays opaque cells so that each reaches under those after it:
// rectangles that merely touch let the page show through as seams.
func shingles(area box, cells *image.NRGBA) *group {
	const lap = 2 * grid
	all, size := new(group), cells.Rect.Size()
	corner := func(x, y int) point {
		return point{X: area.Min.X + area.Dx()*x/size.X, Y: area.Max.Y - area.Dy()*y/size.Y}
	}
	for y := range size.Y {
		for x := range size.X {
			cell := box{Min: corner(x, y), Max: corner(x+1, y+1).Add(point{X: lap, Y: -lap})}
			all.items = append(all.items, &shape{path: rectangle(cell.Canon().Intersect(area)), fill: cells.NRGBAAt(x, y)})
		}
	}
	return all
}

// enlarged repeats the pixels of a crisp bitmap up to print resolution. Some
// viewers blend pixels whatever the file asks, and then blur only a hairline.
func (b *bitmap) enlarged() *bitmap {
	size, dots := b.image.Rect.Size(), b.box.Size().Mul(rasterDPI).Div(72*grid)
	across := max(1, (min(dots.X, maxRasterSide)+size.X-1)/size.X)
	down := max(1, (min(dots.Y, maxRasterSide)+size.Y-1)/size.Y)
	large := image.NewNRGBA(image.Rect(0, 0, size.X*across, size.Y*down))
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.SetNRGBA(x, y, b.image.NRGBAAt(x/across, y/down))
		}
	}
	return &bitmap{box: b.box, image: large, crisp: true}
}
