package main

import (
	"fmt"
	"image/color"
	"strconv"
)

var (
	black = color.RGBA{A: 0xff}
	white = color.RGBA{0xff, 0xff, 0xff, 0xff}
)

func (m mark) plateColour() color.RGBA { return m.Squares[0].Fill.RGBA }
func (m mark) liveColour() color.RGBA  { return m.Circles[0].Fill.RGBA }

func (c canvas) drawMark(m mark, corner point, side float64) {
	scale := side / m.Squares[0].Side
	square := func(x, y, side, radius float64) shape {
		return roundedSquare(corner.plus(point{x, y}.times(scale)), side*scale, radius*scale)
	}
	for _, s := range m.Squares {
		c.fill(square(s.X, s.Y, s.Side, s.Radius), s.Fill.RGBA)
	}
	for _, s := range m.Circles {
		c.fill(square(s.X-s.Radius, s.Y-s.Radius, 2*s.Radius, s.Radius), s.Fill.RGBA)
	}
}

func favicon(m mark, side int) canvas {
	c := newCanvas(side, side)
	c.drawMark(m, point{}, float64(side))
	return c
}

// homeIcon is opaque, and its tiles stay inside the circle of 80% that every mask spares.
func homeIcon(m mark, side int) canvas {
	c := newCanvas(side, side)
	c.flood(m.plateColour())
	margin := float64(side) / 16
	c.drawMark(m, point{margin, margin}, float64(side)-2*margin)
	return c
}

const winningTile = 2048

var previewBoard = [4][4]int{
	{0, 0, 2, 0},
	{2, 4, 8, 0},
	{128, 64, 32, 16},
	{256, 512, 1024, winningTile},
}

// preview is the picture of a shared link. Its only word is the name, so it serves every language.
func preview(m mark, palette map[int]tileStyle) (canvas, error) {
	c := newCanvas(1200, 630)
	c.flood(m.plateColour())
	c.drawWordmark(point{76, 298}, m.liveColour(), palette)
	return c, c.drawBoard(point{620, 61}, 112, m.plateColour(), palette)
}

// drawWordmark sets "live" above "2048". The dot of the i is the mark's live light.
func (c canvas) drawWordmark(origin point, live color.RGBA, palette map[int]tileStyle) {
	const size, dotSide, dotRise = 204.0, 40.0, 162.0
	word := spell("live", letters)
	dotCentre := origin.x + widthOf(word[:1], size) + widthOf(word[1:2], size)/2
	light := roundedSquare(point{dotCentre - dotSide/2, origin.y - dotRise}, dotSide, dotSide/2)
	c.glow(light, live, dotSide*0.8)
	c.fill(light, live)
	c.write(word, origin, size, palette[2].face.RGBA)
	c.write(spell("2048", figures), origin.plus(point{0, 0.92 * size}), size, palette[winningTile].face.RGBA)
}

// drawBoard keeps the proportions of the page's board.
func (c canvas) drawBoard(corner point, tile float64, page color.RGBA, palette map[int]tileStyle) error {
	pitch, border, radius := float64(round(1.1*tile)), float64(round(0.12*tile)), 0.16*tile
	cell := func(row, col int) point {
		return corner.plus(point{border + float64(col)*pitch, border + float64(row)*pitch})
	}
	c.fill(roundedSquare(corner, 3*pitch+tile+2*border, 0.26*tile), mix(page, black, 0.42))
	for row, values := range previewBoard {
		for col, value := range values {
			c.fill(roundedSquare(cell(row, col), tile, radius), mix(page, white, 0.03))
			if value == 0 {
				continue
			}
			style, ok := palette[value]
			if !ok {
				return fmt.Errorf("palette.css: no rule for %d with --type, --face and --figure, in that order", value)
			}
			c.drawTile(cell(row, col), tile, radius, value, style)
		}
	}
	return nil
}

func (c canvas) drawTile(corner point, side, radius float64, value int, style tileStyle) {
	body := roundedSquare(corner, side, radius)
	if value == winningTile {
		c.glow(body, style.face.RGBA, 0.4*side)
	}
	c.fill(body, mix(style.face.RGBA, black, 0.13))
	lip := point{0, 0.045 * side}
	c.fill(shape{body.min, body.max, func(p point) float64 {
		return max(body.distance(p), body.distance(p.plus(lip)))
	}}, style.face.RGBA)

	text, size := spell(strconv.Itoa(value), figures), style.size*side
	baseline := point{side - widthOf(text, size), side - lip.y + size*digitHeight/em}.times(0.5)
	c.write(text, corner.plus(baseline), size, style.figure.RGBA)
}
