// Artwork draws the font of numerals, the icons and the picture for shared
// links, from its own glyphs, img/icon.svg and css/palette.css. It runs in the
// folder static, by "go generate ./static".
package main

import (
	"bytes"
	"image/png"
	"io/fs"
	"log"
	"os"
)

func main() {
	files, err := drawFiles(os.DirFS("."))
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range files {
		if err := os.WriteFile(name, data, 0o644); err != nil { //nolint:gosec // the files are public
			log.Fatal(err)
		}
	}
}

// drawFiles returns the contents of every file by its name below static.
func drawFiles(static fs.FS) (map[string][]byte, error) {
	m, err := readMark(static)
	if err != nil {
		return nil, err
	}
	palette, err := readPalette(static)
	if err != nil {
		return nil, err
	}
	linkPicture, err := preview(m, palette)
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{"fonts/figures.ttf": encodeFont(figures)}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for name, picture := range map[string]canvas{
		"img/icon-32.png":  favicon(m, 32),
		"img/icon-180.png": homeIcon(m, 180),
		"img/icon-192.png": homeIcon(m, 192),
		"img/icon-512.png": homeIcon(m, 512),
		"img/preview.png":  linkPicture,
	} {
		var file bytes.Buffer
		if err := encoder.Encode(&file, picture.RGBA); err != nil {
			return nil, err
		}
		files[name] = file.Bytes()
	}
	return files, nil
}
