package picture

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
)

// A box is a rectangle with round corners, in pixels from the top left.
type box struct{ x, y, width, height, radius float64 }

func square(x, y, side, radius float64) box { return box{x, y, side, side, radius} }

func (b box) grown(by float64) box {
	return box{b.x - by, b.y - by, b.width + 2*by, b.height + 2*by, b.radius + by}
}

// A canvas starts out transparent.
type canvas struct{ *image.RGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) flood(ink color.Color) {
	draw.Draw(c.RGBA, c.Rect, image.NewUniform(ink), image.Point{}, draw.Src)
}

// fill paints a box that lies within the canvas.
func (c canvas) fill(b box, ink color.Color) {
	area := image.Rect(int(b.x), int(b.y), int(math.Ceil(b.x+b.width)), int(math.Ceil(b.y+b.height))).Intersect(c.Rect)
	left, top, r := float32(b.x)-float32(area.Min.X), float32(b.y)-float32(area.Min.Y), float32(b.radius)
	right, bottom := left+float32(b.width), top+float32(b.height)
	k := r * 0.4477 // how far from a corner the handles of a quarter circle lie

	path := vector.NewRasterizer(area.Dx(), area.Dy())
	path.MoveTo(left+r, top)
	path.LineTo(right-r, top)
	path.CubeTo(right-k, top, right, top+k, right, top+r)
	path.LineTo(right, bottom-r)
	path.CubeTo(right, bottom-k, right-k, bottom, right-r, bottom)
	path.LineTo(left+r, bottom)
	path.CubeTo(left+k, bottom, left, bottom-k, left, bottom-r)
	path.LineTo(left, top+r)
	path.CubeTo(left, top+k, left+k, top, left+r, top)
	path.Draw(c.RGBA, area, image.NewUniform(ink), image.Point{})
}

// glow paints a light that fades out within reach of a box.
func (c canvas) glow(b box, ink color.NRGBA, reach float64) {
	const layers = 16
	for layer := range layers {
		far := float64(layers-layer) / layers
		c.fill(b.grown(reach*far*far), color.NRGBA{ink.R, ink.G, ink.B, 6})
	}
}

// A line is a text in a font, at a size in pixels.
type line struct {
	font *opentype.Font
	text string
	size float64
}

func (l line) face() font.Face {
	face, _ := opentype.NewFace(l.font, &opentype.FaceOptions{Size: l.size, DPI: 72}) // it has no way to fail
	return face
}

func (l line) width() float64 { return float64(font.MeasureString(l.face(), l.text)) / 64 }

// within returns the line, made smaller if it is wider than that.
func (l line) within(width float64) line {
	l.size *= min(1, width/l.width())
	return l
}

// write sets a line from the start of its baseline.
func (c canvas) write(l line, x, y float64, ink color.Color) {
	start := fixed.Point26_6{X: fixed.Int26_6(x * 64), Y: fixed.Int26_6(y * 64)}
	(&font.Drawer{Dst: c.RGBA, Src: image.NewUniform(ink), Face: l.face(), Dot: start}).DrawString(l.text)
}

// shade returns a colour that lies a share of the way to a grey.
func shade(c color.NRGBA, grey uint8, share float64) color.NRGBA {
	blend := func(part uint8) uint8 { return uint8(math.Round(float64(part) + (float64(grey)-float64(part))*share)) }
	return color.NRGBA{blend(c.R), blend(c.G), blend(c.B), c.A}
}
