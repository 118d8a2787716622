package picture

import (
	"cmp"
	"encoding/hex"
	"encoding/xml"
	"fmt"
	"image/color"
	"io/fs"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/image/font/opentype"

	"live2048/game"
)

// A colour is written as #rrggbb.
type colour struct{ color.NRGBA }

func (c *colour) UnmarshalText(text []byte) error {
	rgb, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf("colour %q is not #rrggbb", text)
	}
	c.NRGBA = color.NRGBA{rgb[0], rgb[1], rgb[2], 0xff}
	return nil
}

// A mark is the drawing in icon.svg: a square plate, with squares and circles on it.
type mark struct {
	Squares []struct {
		X      float64 `xml:"x,attr"`
		Y      float64 `xml:"y,attr"`
		Side   float64 `xml:"width,attr"`
		Radius float64 `xml:"rx,attr"`
		Fill   colour  `xml:"fill,attr"`
	} `xml:"rect"`
	Circles []struct {
		X      float64 `xml:"cx,attr"`
		Y      float64 `xml:"cy,attr"`
		Radius float64 `xml:"r,attr"`
		Fill   colour  `xml:"fill,attr"`
	} `xml:"circle"`
}

func readMark(static fs.FS) (mark, error) {
	var m mark
	svg, err := fs.ReadFile(static, "img/icon.svg")
	if err != nil {
		return m, err
	}
	if err := xml.Unmarshal(svg, &m); err != nil {
		return m, fmt.Errorf("icon.svg: %w", err)
	}
	if len(m.Squares) == 0 || len(m.Circles) == 0 {
		return m, fmt.Errorf("icon.svg: got %d rects and %d circles, want some of each", len(m.Squares), len(m.Circles))
	}
	return m, nil
}

// largestStyled is the last tile that has colours of its own in a picture.
const largestStyled game.Tile = 24

type tileStyle struct {
	size         float64 // of the type, as a share of the tile
	face, figure colour
}

var tileRule = regexp.MustCompile(`\[data-v="(\d+)"\] \{\s*--type: ([\d.]+);\s*--face: (#\w+);\s*--figure: (#\w+);`)

// readPalette returns the styles in palette.css by tile.
func readPalette(static fs.FS) (map[game.Tile]tileStyle, error) {
	css, err := fs.ReadFile(static, "css/palette.css")
	if err != nil {
		return nil, err
	}
	palette := map[game.Tile]tileStyle{}
	for _, rule := range tileRule.FindAllSubmatch(css, -1) {
		var style tileStyle
		power, powerErr := strconv.ParseUint(string(rule[1]), 10, 8)
		style.size, err = strconv.ParseFloat(string(rule[2]), 64)
		if err := cmp.Or(powerErr, err, style.face.UnmarshalText(rule[3]), style.figure.UnmarshalText(rule[4])); err != nil {
			return nil, fmt.Errorf("palette.css: %w", err)
		}
		palette[game.Tile(power)] = style
	}
	for tile := game.Tile(1); tile <= largestStyled; tile++ {
		if _, ok := palette[tile]; !ok {
			return nil, fmt.Errorf("palette.css: no rule for %d with --type, --face and --figure, in that order", tile.Value())
		}
	}
	return palette, nil
}

func readFont(static fs.FS, name string) (*opentype.Font, error) {
	file, err := fs.ReadFile(static, name)
	if err != nil {
		return nil, err
	}
	font, err := opentype.Parse(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return font, nil
}
