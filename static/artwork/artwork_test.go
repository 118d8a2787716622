package main

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"testing"
)

var staticDir = os.DirFS("..")

func committed(t *testing.T, name string) []byte {
	t.Helper()
	data, err := fs.ReadFile(staticDir, name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestCommittedPicturesAreCurrent(t *testing.T) {
	drawn, err := drawPictures(staticDir)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]struct {
		size   image.Point
		opaque bool
	}{
		"img/icon-32.png":  {image.Pt(32, 32), false},
		"img/icon-180.png": {image.Pt(180, 180), true},
		"img/icon-192.png": {image.Pt(192, 192), true},
		"img/icon-512.png": {image.Pt(512, 512), true},
		"img/preview.png":  {image.Pt(1200, 630), true},
	} {
		file := committed(t, name)
		picture := decode(t, file)
		if picture.Rect.Size() != want.size || picture.Opaque() != want.opaque || len(file) >= 100_000 {
			t.Errorf("%s is %v, opaque %t, in %d bytes, want %+v in under 100 KB", name, picture.Rect.Size(), picture.Opaque(), len(file), want)
		}
		// Pixels are compared, since compression changes between releases of Go.
		alike := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 4 } // processors round differently
		if !slices.EqualFunc(picture.Pix, decode(t, drawn[name]).Pix, alike) {
			t.Errorf("%s is stale: run go generate ./static", name)
		}
	}
}

func decode(t *testing.T, file []byte) *image.RGBA {
	t.Helper()
	decoded, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	picture := image.NewRGBA(decoded.Bounds())
	draw.Draw(picture, picture.Rect, decoded, image.Point{}, draw.Src)
	return picture
}
