package main

import (
	"image"
	"image/color"
	"math"
	"slices"
)

// A shape is an area of a picture, in pixels with y pointing down.
type shape struct {
	min, max point
	distance func(point) float64 // to the edge, negative inside
}

func roundedSquare(corner point, side, radius float64) shape {
	half := point{side / 2, side / 2}
	return shape{corner, corner.plus(half.times(2)), func(p point) float64 {
		p = p.minus(corner).minus(half)
		x, y := math.Abs(p.x)-half.x+radius, math.Abs(p.y)-half.y+radius
		return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
	}}
}

// shape places the glyph with the start of its baseline at origin.
func (g glyph) shape(origin point, size float64) shape {
	scale := size / em
	var strokes [][]segment
	for _, s := range g.strokes {
		strokes = append(strokes, flatten(s.contours()))
	}
	return shape{origin.minus(point{0, ascent * scale}), origin.plus(point{g.advance, descent}.times(scale)), func(p point) float64 {
		p = point{p.x - origin.x, origin.y - p.y}.times(1 / scale)
		nearest := math.Inf(1)
		for _, edges := range strokes {
			nearest = min(nearest, signedDistance(edges, p))
		}
		return nearest * scale
	}}
}

type segment struct{ from, to point }

// flatten replaces the curves of contours by short segments.
func flatten(contours [][]node) []segment {
	const steps = 6
	var edges []segment
	for _, contour := range contours {
		var path []point
		for i, n := range contour {
			if !n.control {
				path = append(path, n.point)
				continue
			}
			from, to := path[len(path)-1], contour[(i+1)%len(contour)]
			if to.control {
				to.point = n.towards(to.point, 0.5)
			}
			for step := range steps {
				t := float64(step+1) / steps
				path = append(path, from.towards(n.point, t).towards(n.towards(to.point, t), t))
			}
		}
		for i, p := range path {
			edges = append(edges, segment{p, path[(i+1)%len(path)]})
		}
	}
	return slices.DeleteFunc(edges, func(e segment) bool { return e.from == e.to })
}

func signedDistance(edges []segment, p point) float64 {
	squared, sign := math.Inf(1), 1.0
	for _, e := range edges {
		along, offset := e.to.minus(e.from), p.minus(e.from)
		gap := offset.minus(along.times(clamp(offset.dot(along) / along.dot(along))))
		squared = min(squared, gap.dot(gap))
		if (e.from.y > p.y) != (e.to.y > p.y) && offset.x < along.x*offset.y/along.y {
			sign = -sign
		}
	}
	return sign * math.Sqrt(squared)
}

func clamp(x float64) float64 { return min(max(x, 0), 1) }

// A canvas starts out transparent.
type canvas struct{ *image.RGBA }

func newCanvas(width, height int) canvas {
	return canvas{image.NewRGBA(image.Rect(0, 0, width, height))}
}

func (c canvas) flood(ink color.RGBA) {
	for i := 0; i < len(c.Pix); i += 4 {
		copy(c.Pix[i:], []byte{ink.R, ink.G, ink.B, ink.A})
	}
}

func (c canvas) fill(s shape, ink color.RGBA) {
	c.paint(s, ink, 1, func(distance float64) float64 { return clamp(0.5 - distance) })
}

// glow paints a light that fades out within reach of the shape.
func (c canvas) glow(s shape, ink color.RGBA, reach float64) {
	c.paint(s, ink, reach, func(distance float64) float64 {
		near := clamp(1 - distance/reach)
		return 0.5 * near * near * near
	})
}

func (c canvas) paint(s shape, ink color.RGBA, reach float64, opacity func(distance float64) float64) {
	area := image.Rect(round(s.min.x-reach), round(s.min.y-reach), round(s.max.x+reach), round(s.max.y+reach)).Intersect(c.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			centre := point{float64(x) + 0.5, float64(y) + 0.5}
			c.SetRGBA(x, y, mix(c.RGBAAt(x, y), ink, opacity(s.distance(centre))))
		}
	}
}

// write sets glyphs in a row, from the start of their baseline.
func (c canvas) write(text []glyph, origin point, size float64, ink color.RGBA) {
	for _, g := range text {
		c.fill(g.shape(origin, size), ink)
		origin.x += g.advance * size / em
	}
}

func spell(text string, glyphs map[rune]glyph) []glyph {
	var row []glyph
	for _, char := range text {
		row = append(row, glyphs[char])
	}
	return row
}

func widthOf(text []glyph, size float64) float64 {
	var width float64
	for _, g := range text {
		width += g.advance * size / em
	}
	return width
}

func mix(under, over color.RGBA, share float64) color.RGBA {
	blend := func(a, b uint8) uint8 { return uint8(round(float64(a) + (float64(b)-float64(a))*share)) }
	return color.RGBA{blend(under.R, over.R), blend(under.G, over.G), blend(under.B, over.B), blend(under.A, over.A)}
}
