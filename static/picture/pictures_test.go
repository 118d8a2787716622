package picture

import (
	"image"
	"image/color"
	"testing"

	"live2048/game"
	"live2048/game/record"
	"live2048/static"
)

// inked returns the smallest rectangle within an area that holds all pixels of a colour.
func inked(picture image.Image, area image.Rectangle, ink color.NRGBA) (bounds image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if color.NRGBAModel.Convert(picture.At(x, y)) == ink {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

func TestAGamesPictureHasItsTilesAndItsScore(t *testing.T) {
	p, err := Load(static.Artwork())
	if err != nil {
		t.Fatal(err)
	}
	board, err := record.ParsePosition("0,0,0,64/1099511627776,0,0,0")
	if err != nil {
		t.Fatal(err)
	}
	left, narrower := image.Rect(0, 0, boardLeft, linkHeight), 0
	for _, score := range []int64{8, 2048, 1 << 45} {
		picture := p.Game(board, score)
		tile := inked(picture, picture.Bounds(), p.palette[6].face.NRGBA)
		if tile.Min.X < boardLeft+boardSide*7/10 || tile.Max.Y > linkHeight/2 || tile.Dx() < boardSide/5 {
			t.Errorf("the 64 is at %v, want it at the top right", tile)
		}
		figures := inked(picture, left, p.palette[game.WinningTile].face.NRGBA)
		if figures.Dx() <= narrower || figures.Max.X > boardLeft-40 {
			t.Errorf("the score %d is at %v", score, figures)
		}
		narrower = figures.Dx()
	}
}
