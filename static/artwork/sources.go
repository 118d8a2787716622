package main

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
)

// A colour is written as #rrggbb.
type colour struct{ color.RGBA }

func (c *colour) UnmarshalText(text []byte) error {
	rgb, err := hex.DecodeString(strings.TrimPrefix(string(text), "#"))
	if err != nil || len(rgb) != 3 {
		return fmt.Errorf("colour %q is not #rrggbb", text)
	}
	c.RGBA = color.RGBA{rgb[0], rgb[1], rgb[2], 0xff}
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

type tileStyle struct {
	size         float64 // of the type, as a share of the tile
	face, figure colour
}

var tileRule = regexp.MustCompile(`\[data-v="(\d+)"\] \{\s*--type: ([\d.]+);\s*--face: (#\w+);\s*--figure: (#\w+);`)

// readPalette returns the styles in palette.css by the value of the tile.
func readPalette(static fs.FS) (map[int]tileStyle, error) {
	css, err := fs.ReadFile(static, "css/palette.css")
	if err != nil {
		return nil, err
	}
	palette := map[int]tileStyle{}
	for _, rule := range tileRule.FindAllSubmatch(css, -1) {
		var style tileStyle
		power, powerErr := strconv.Atoi(string(rule[1]))
		style.size, err = strconv.ParseFloat(string(rule[2]), 64)
		if err := cmp.Or(powerErr, err, style.face.UnmarshalText(rule[3]), style.figure.UnmarshalText(rule[4])); err != nil {
			return nil, fmt.Errorf("palette.css: %w", err)
		}
		palette[1<<power] = style
	}
	return palette, nil
}
