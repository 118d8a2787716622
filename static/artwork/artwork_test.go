package main

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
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

func TestCommittedFontIsCurrentAndSmall(t *testing.T) {
	for name, font := range drawFonts() {
		if !bytes.Equal(font, committed(t, name)) {
			t.Errorf("%s is stale: run go generate ./static", name)
		}
	}
	font := committed(t, "fonts/figures.ttf")
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if _, err := packer.Write(font); err != nil {
		t.Fatal(err)
	}
	if err := packer.Close(); err != nil || packed.Len() > 2500 {
		t.Errorf("gzip gives %d bytes and error %v, want at most 2500", packed.Len(), err)
	}
}

func TestFontReadsBack(t *testing.T) {
	tables := readTables(t, encodeFont("Figures", figures))
	for _, char := range "0123456789,.+%:×" {
		id := glyphID(tables["cmap"], char)
		if id == 0 {
			t.Errorf("%c is missing", char)
			continue
		}
		outline := tables["glyf"][2*wordAt(tables["loca"], id):]
		left, bottom, right, top := wordAt(outline, 1), wordAt(outline, 2), wordAt(outline, 3), wordAt(outline, 4)
		advance := wordAt(tables["hmtx"], 2*id)
		above, below := wordAt(tables["hhea"], 2)-top, bottom-wordAt(tables["hhea"], 3)
		if left <= 0 || right >= advance || above < 0 || below < 0 {
			t.Errorf("%c leaves its box: margins are %d, %d, %d and %d", char, above, advance-right, below, left)
		}
		if char < '0' || char > '9' {
			continue
		}
		if advance != 580 || top-bottom < 715 || top-bottom > 745 || max(above-below, below-above) > 12 {
			t.Errorf("%c is %d by %d with %d above and %d below, want 580 by about 720, centred", char, advance, top-bottom, above, below)
		}
	}
}

func readTables(t *testing.T, font []byte) map[string][]byte {
	t.Helper()
	if sum := checksum(font); sum != 0xb1b0afba {
		t.Errorf("the file sums to %#x", sum)
	}
	tables := map[string][]byte{}
	for entry := range slices.Chunk(font[12:12+16*wordAt(font, 2)], 16) {
		offset, length := binary.BigEndian.Uint32(entry[8:]), binary.BigEndian.Uint32(entry[12:])
		tables[string(entry[:4])] = font[offset : offset+length]
	}
	return tables
}

func glyphID(cmap []byte, char rune) int {
	format4 := cmap[wordAt(cmap, 5):]
	segments := wordAt(format4, 3) / 2
	for i := range segments {
		if wordAt(format4, 8+segments+i) <= int(char) && int(char) <= wordAt(format4, 7+i) {
			return int(char) + wordAt(format4, 8+2*segments+i)
		}
	}
	return 0
}

func wordAt(data []byte, index int) int { return int(int16(binary.BigEndian.Uint16(data[2*index:]))) }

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
