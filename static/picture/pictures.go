// Package picture draws the site's icons, and the pictures that chats show for its
// links. Their only word is the site's name, so they serve every language.
package picture

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"strconv"

	"golang.org/x/image/font/opentype"

	"live2048/game"
)

// The size of a link's picture, and the room of its board.
const (
	linkWidth, linkHeight = 1200, 630
	boardLeft, boardSide  = 620, 510
)

const black, white = 0x00, 0xff

// A Painter may be used by many goroutines at once.
type Painter struct {
	mark             mark
	palette          map[game.Tile]tileStyle
	figures, letters *opentype.Font
}

// Load reads the fonts, img/icon.svg and css/palette.css from the folder static.
func Load(static fs.FS) (*Painter, error) {
	var p Painter
	var errs [4]error
	p.mark, errs[0] = readMark(static)
	p.palette, errs[1] = readPalette(static)
	p.figures, errs[2] = readFont(static, "fonts/figures.ttf")
	p.letters, errs[3] = readFont(static, "fonts/letters.ttf")
	return &p, errors.Join(errs[:]...)
}

func (p *Painter) plate() color.NRGBA { return p.mark.Squares[0].Fill.NRGBA }

// Favicon returns the site's mark.
func (p *Painter) Favicon(side int) image.Image {
	c := newCanvas(side, side)
	p.drawMark(c, 0)
	return c.RGBA
}

// HomeIcon is opaque, and its tiles stay inside the circle of 80% that every mask spares.
func (p *Painter) HomeIcon(side int) image.Image {
	c := newCanvas(side, side)
	c.flood(p.plate())
	p.drawMark(c, float64(side)/16)
	return c.RGBA
}

func (p *Painter) drawMark(c canvas, margin float64) {
	scale := (float64(c.Rect.Dx()) - 2*margin) / p.mark.Squares[0].Side
	for _, s := range p.mark.Squares {
		c.fill(square(margin+s.X*scale, margin+s.Y*scale, s.Side*scale, s.Radius*scale), s.Fill)
	}
	for _, s := range p.mark.Circles {
		c.fill(square(margin+(s.X-s.Radius)*scale, margin+(s.Y-s.Radius)*scale, 2*s.Radius*scale, s.Radius*scale), s.Fill)
	}
}

// Site returns the picture of a link to the site: its name beside a board.
func (p *Painter) Site(b game.Board) image.Image {
	const size = 204
	c := p.withBoard(b)
	p.drawLive(c, 76, 298, size)
	c.write(line{p.figures, "2048", size}, 76, 298+0.92*size, p.palette[game.WinningTile].face)
	return c.RGBA
}

// Game returns the picture of a link to a game: its score beside its board.
func (p *Painter) Game(b game.Board, score int64) image.Image {
	const left, nameSize, nameLine = 72, 72, 136
	c, cream := p.withBoard(b), p.palette[1].face
	c.write(line{p.figures, "2048", nameSize}, left+p.drawLive(c, left, nameLine, nameSize)+4, nameLine, cream)
	c.write(line{p.figures, grouped(score), 190}.within(boardLeft-2*left), left, 400, p.palette[game.WinningTile].face)
	return c.RGBA
}

// grouped sets a number's thousands apart by spaces, which every language reads alike.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0 && n >= 10_000; i -= 3 {
		digits = digits[:i] + " " + digits[i:]
	}
	return digits
}

// drawLive sets "live", with the mark's light as the dot of the i, and returns its width.
func (p *Painter) drawLive(c canvas, x, y, size float64) float64 {
	word, ink := line{p.letters, "live", size}, p.mark.Circles[0].Fill.NRGBA
	side, centre := 0.196*size, x+(line{p.letters, "l", size}.width()+line{p.letters, "li", size}.width())/2
	light := square(centre-side/2, y-0.794*size, side, side/2)
	c.glow(light, ink, 0.8*side)
	c.fill(light, ink)
	c.write(word, x, y, p.palette[1].face)
	return word.width()
}

// withBoard begins a link's picture. The board has the proportions of the page's.
func (p *Painter) withBoard(b game.Board) canvas {
	c, size := newCanvas(linkWidth, linkHeight), b.Size()
	c.flood(p.plate())
	span := func(cells int) float64 { return 1.1*float64(cells) + 0.14 }
	side := boardSide / span(max(size.Rows, size.Cols))
	width, height := side*span(size.Cols), side*span(size.Rows)
	left, top := boardLeft+(boardSide-width)/2, (linkHeight-height)/2
	c.fill(box{left, top, width, height, 0.26 * side}, shade(p.plate(), black, 0.42))
	for cell := range size.Cells() {
		row, col := float64(cell/size.Cols), float64(cell%size.Cols)
		place := square(left+(0.12+1.1*col)*side, top+(0.12+1.1*row)*side, side, 0.16*side)
		if tile := b.At(cell); tile == game.Empty {
			c.fill(place, shade(p.plate(), white, 0.03))
		} else {
			p.drawTile(c, place, tile)
		}
	}
	return c
}

func (p *Painter) drawTile(c canvas, body box, tile game.Tile) {
	const digitHeight = 0.72 // of the type's size
	style, side := p.palette[min(tile, largestStyled)], body.width
	if tile == game.WinningTile {
		c.glow(body, style.face.NRGBA, 0.25*side)
	}
	c.fill(body, shade(style.face.NRGBA, black, 0.13))
	body.height -= 0.045 * side // which leaves a lip
	c.fill(body, style.face)

	text := line{p.figures, strconv.FormatInt(tile.Value(), 10), style.size * side}.within(0.9 * side)
	c.write(text, body.x+(side-text.width())/2, body.y+(body.height+digitHeight*text.size)/2, style.figure)
}
