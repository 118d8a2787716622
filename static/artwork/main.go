// Artwork draws the icons and the picture for links to the site. It runs in the
// folder static, by "go generate ./static".
//
// The two fonts in static/fonts were drawn for this project. They are ordinary
// TrueType files with no other source, so change them in a font editor.
package main

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"log"
	"os"

	"live2048/game/record"
	"live2048/static/picture"
)

const previewBoard = "0,0,2,0/2,4,8,0/128,64,32,16/256,512,1024,2048"

func main() {
	pictures, err := drawPictures(os.DirFS("."))
	if err != nil {
		log.Fatal(err)
	}
	for name, data := range pictures {
		if err := os.WriteFile(name, data, 0o644); err != nil { //nolint:gosec // the files are public
			log.Fatal(err)
		}
	}
}

// drawPictures returns the files by their names below static.
func drawPictures(static fs.FS) (map[string][]byte, error) {
	painter, err := picture.Load(static)
	if err != nil {
		return nil, err
	}
	board, err := record.ParsePosition(previewBoard)
	if err != nil {
		return nil, err
	}
	files, encoder := map[string][]byte{}, png.Encoder{CompressionLevel: png.BestCompression}
	for name, drawn := range map[string]image.Image{
		"img/icon-32.png":  painter.Favicon(32),
		"img/icon-180.png": painter.HomeIcon(180),
		"img/icon-192.png": painter.HomeIcon(192),
		"img/icon-512.png": painter.HomeIcon(512),
		"img/preview.png":  painter.Site(board),
	} {
		var file bytes.Buffer
		if err := encoder.Encode(&file, drawn); err != nil {
			return nil, err
		}
		files[name] = file.Bytes()
	}
	return files, nil
}
