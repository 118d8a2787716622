package main

import (
	"encoding/binary"
	"maps"
	"math"
	"math/bits"
	"slices"
	"unicode/utf16"
)

// The tables follow the OpenType specification, and comments use its field names.

// encodeFont returns a TrueType file with the glyphs, in the order of their
// characters, after an empty glyph for missing ones.
func encodeFont(family string, glyphs map[rune]glyph) []byte {
	chars := slices.Sorted(maps.Keys(glyphs))
	count := len(chars) + 1
	glyf, loca, hmtx := []byte{}, words(0, 0), words(digitWidth, 0)
	var all []node
	var widest, maxPoints, maxContours int
	minRight := em
	for _, char := range chars {
		contours := glyphs[char].contours()
		nodes := slices.Concat(contours...)
		advance, box := round(glyphs[char].advance), boundsOf(nodes)
		glyf = append(glyf, encodeGlyph(contours)...)
		loca = append(loca, words(len(glyf)/2)...)
		hmtx = append(hmtx, words(advance, box.xMin)...)
		all = append(all, nodes...)
		widest, minRight = max(widest, advance), min(minRight, advance-box.xMax)
		maxPoints, maxContours = max(maxPoints, len(nodes)), max(maxContours, len(contours))
	}
	box := boundsOf(all)
	return assemble(map[string][]byte{
		"OS/2": encodeOS2(chars),
		"cmap": encodeCmap(chars),
		"gasp": words(1, 1, 0xffff, 0b1010), // at every size, smooth and do not fit to the grid
		"glyf": glyf,
		"head": slices.Concat(
			words(1, 0, 1, 0, 0, 0),         // version, fontRevision, checksumAdjustment
			words(0x5f0f, 0x3cf5, 0b11, em), // magicNumber, flags, unitsPerEm
			make([]byte, 16),                // created, modified
			words(box.xMin, box.yMin, box.xMax, box.yMax),
			words(1, 6, 2, 0, 0)), // macStyle bold, lowestRecPPEM, fontDirectionHint, short loca, glyphDataFormat
		"hhea": slices.Concat(
			words(1, 0, ascent, -descent, 0), // version, ascender, descender, lineGap
			words(widest, box.xMin, minRight, box.xMax),
			words(1, 0, 0, 0, 0, 0, 0, 0, count)), // an upright caret, reserved, numberOfHMetrics
		"hmtx": hmtx,
		"loca": loca,
		"maxp": append(words(1, 0, count, maxPoints, maxContours, 0, 0, 1), make([]byte, 16)...), // no hinting
		"name": encodeNames(family, "Bold", family+" Bold", family+" Bold", "Version 1.0", family+"-Bold"),
		"post": append(words(3, 0, 0, 0, -80, 60), make([]byte, 20)...), // no glyph names; the underline
	})
}

func (g glyph) contours() [][]node {
	var contours [][]node
	for _, s := range g.strokes {
		contours = append(contours, s.contours()...)
	}
	return contours
}

// The flags of a point in the glyf table. Those for y are the ones for x, doubled.
const (
	onCurve        = 0x01
	short          = 0x02
	sameOrPositive = 0x10
	overlapping    = 0x40
)

func encodeGlyph(contours [][]node) []byte {
	if len(contours) == 0 {
		return nil
	}
	nodes := slices.Concat(contours...)
	box := boundsOf(nodes)
	data := words(len(contours), box.xMin, box.yMin, box.xMax, box.yMax)
	end := -1
	for _, contour := range contours {
		end += len(contour)
		data = append(data, words(end)...)
	}
	var flags, xs, ys []byte
	var last point
	for _, n := range nodes {
		xFlag, dx := encodeStep(round(n.x) - round(last.x))
		yFlag, dy := encodeStep(round(n.y) - round(last.y))
		flag := xFlag | yFlag<<1
		if !n.control {
			flag |= onCurve
		}
		flags, xs, ys, last = append(flags, flag), append(xs, dx...), append(ys, dy...), n.point
	}
	flags[0] |= overlapping
	return pad(slices.Concat(data, words(0), flags, xs, ys), 2) // no instructions
}

func encodeStep(step int) (flag byte, data []byte) {
	switch {
	case step == 0:
		return sameOrPositive, nil
	case step < -255 || step > 255:
		return 0, words(step)
	case step < 0:
		return short, []byte{byte(-step)}
	default:
		return short | sameOrPositive, []byte{byte(step)}
	}
}

// encodeCmap writes format 4 for Windows Unicode, with a segment for each character.
func encodeCmap(chars []rune) []byte {
	var codes, deltas []int
	for i, char := range chars {
		codes, deltas = append(codes, int(char)), append(deltas, i+1-int(char))
	}
	codes, deltas = append(codes, 0xffff), append(deltas, 1)
	n := len(codes)
	return slices.Concat(
		words(0, 1, 3, 1, 0, 12),
		words(4, 16+8*n, 0, 2*n), searchHints(n, 2),
		words(codes...), words(0), words(codes...), words(deltas...), make([]byte, 2*n))
}

func encodeOS2(chars []rune) []byte {
	const boldWithTypoMetrics = 0x20 | 0x80
	return slices.Concat(
		words(4, digitWidth, 700, 5, 0),                       // version, xAvgCharWidth, usWeightClass, usWidthClass, fsType
		words(600, 600, 0, 100, 600, 600, 0, 350, 60, 390, 0), // subscript, superscript, strikeout, sFamilyClass
		make([]byte, 10),                                 // panose
		words(0, 0b11, 0, 0, 0, 0, 0, 0), []byte("NONE"), // Basic Latin and Latin-1, achVendID
		words(boldWithTypoMetrics, int(chars[0]), int(chars[len(chars)-1])),
		words(ascent, -descent, 0, ascent, descent), // sTypo and usWin metrics
		words(0, 1, 0, 0),                  // code page 1252
		words(520, digitHeight, 0, ' ', 0)) // sxHeight, sCapHeight, usDefaultChar, usBreakChar, usMaxContext
}

// encodeNames writes the names with IDs from 1 up, for Windows in English.
func encodeNames(names ...string) []byte {
	records := words(0, len(names), 6+12*len(names))
	var text []byte
	for i, name := range names {
		start := len(text)
		for _, unit := range utf16.Encode([]rune(name)) {
			text = binary.BigEndian.AppendUint16(text, unit)
		}
		records = append(records, words(3, 1, 0x409, i+1, len(text)-start, start)...)
	}
	return append(records, text...)
}

// assemble puts the tables behind their directory and seals the file with its checksum.
func assemble(tables map[string][]byte) []byte {
	directory := append(words(1, 0, len(tables)), searchHints(len(tables), 16)...)
	var body []byte
	var adjustmentAt int
	for _, tag := range slices.Sorted(maps.Keys(tables)) {
		offset, table := 12+16*len(tables)+len(body), pad(tables[tag], 4)
		if tag == "head" {
			adjustmentAt = offset + 8
		}
		directory = append(directory, tag...)
		for _, field := range []uint32{checksum(table), uint32(offset), uint32(len(tables[tag]))} {
			directory = binary.BigEndian.AppendUint32(directory, field)
		}
		body = append(body, table...)
	}
	file := slices.Concat(directory, body)
	binary.BigEndian.PutUint32(file[adjustmentAt:], 0xb1b0afba-checksum(file))
	return file
}

// searchHints returns searchRange, entrySelector and rangeShift for n entries of a size.
func searchHints(n, size int) []byte {
	log := bits.Len(uint(n)) - 1
	return words(size<<log, log, size*n-size<<log)
}

func checksum(data []byte) uint32 {
	var sum uint32
	for word := range slices.Chunk(data, 4) {
		sum += binary.BigEndian.Uint32(word)
	}
	return sum
}

// words encodes 16-bit values, signed or not.
func words(values ...int) []byte {
	var data []byte
	for _, value := range values {
		data = binary.BigEndian.AppendUint16(data, uint16(value))
	}
	return data
}

func pad(data []byte, multiple int) []byte {
	return append(data, make([]byte, (multiple-len(data)%multiple)%multiple)...)
}

type bounds struct{ xMin, yMin, xMax, yMax int }

func boundsOf(nodes []node) bounds {
	var box bounds
	for i, n := range nodes {
		x, y := round(n.x), round(n.y)
		if i == 0 {
			box = bounds{x, y, x, y}
		}
		box = bounds{min(box.xMin, x), min(box.yMin, y), max(box.xMax, x), max(box.yMax, y)}
	}
	return box
}

// round sends near ties upwards, so that processors whose arithmetic differs
// in the last bit draw the same thing.
func round(x float64) int { return int(math.Floor(x + 0.500001)) }
