package main

// The measures of the font. The digits stand in the middle of the em.
const (
	em          = 1000
	digitWidth  = 580
	digitHeight = 720
	descent     = (em - digitHeight) / 2
	ascent      = em - descent
)

// Where the pen runs to touch the top and the bottom of a digit. Round strokes
// overshoot, or they would look smaller than flat ones.
const (
	foot      = 65
	head      = digitHeight - foot
	roundFoot = foot - 10
	roundHead = head + 10
)

type glyph struct {
	advance float64
	strokes []stroke
}

func glyphOf(advance float64, strokes ...stroke) glyph { return glyph{advance, strokes} }

// turned returns a digit upside down.
func (g glyph) turned() glyph {
	turned := glyph{advance: g.advance}
	for _, s := range g.strokes {
		knots := make([]knot, len(s.knots))
		for i, k := range s.knots {
			knots[i] = knot{g.advance - k.x, digitHeight - k.y, k.heading + 180}
		}
		s.knots = knots
		turned.strokes = append(turned.strokes, s)
	}
	return turned
}

// The straight tail keeps 6 and 9 apart from 0 and 8 at small sizes.
var six = glyphOf(digitWidth,
	oval(290, 232, 182, 177),
	curve(knot{108, 232, north}, knot{168, 420, 57}, knot{322, 657, 57}))

// figures are the glyphs of the font that pages use.
var figures = map[rune]glyph{
	'0': glyphOf(digitWidth, loop(
		knot{290, roundHead, east}, knot{472, 430, south}, knot{472, 290, south},
		knot{290, roundFoot, west}, knot{108, 290, north}, knot{108, 430, north})),
	'1': glyphOf(digitWidth,
		line(135, 545, 310, head), line(310, head, 310, foot), line(135, foot, 465, foot)),
	'2': glyphOf(digitWidth,
		curve(knot{122, 545, 68}, knot{288, roundHead, east}, knot{454, 510, south}, knot{368, 331, 227}, knot{120, foot, 227}),
		line(120, foot, 464, foot)),
	'3': glyphOf(digitWidth,
		curve(knot{130, 582, 54}, knot{286, roundHead, east}, knot{446, 526, south}, knot{262, 374, west}),
		curve(knot{262, 374, east}, knot{466, 214, south}, knot{284, roundFoot, west}, knot{114, 146, 125})),
	'4': glyphOf(digitWidth,
		line(272, head, 98, 218), line(98, 218, 484, 218), line(396, 420, 396, foot)),
	'5': glyphOf(digitWidth,
		line(436, head, 162, head), line(162, head, 138, 384),
		curve(knot{138, 384, 30}, knot{288, 428, east}, knot{468, 244, south}, knot{280, roundFoot, west}, knot{118, 134, 130})),
	'6': six,
	'7': glyphOf(digitWidth, line(112, head, 466, head), line(466, head, 232, foot)),
	'8': glyphOf(digitWidth, oval(290, 521, 160, 144), oval(290, 214, 182, 159)),
	'9': six.turned(),

	' ': glyphOf(240),
	'.': glyphOf(270, dot(135, 75)),
	',': glyphOf(270, line(156, 86, 108, -70).weighing(140)),
	':': glyphOf(270, dot(135, 175), dot(135, 505)),
	'+': glyphOf(digitWidth, line(112, 360, 468, 360).weighing(132), line(290, 178, 290, 542).weighing(132)),
	'×': glyphOf(digitWidth, line(148, 216, 432, 504).weighing(128), line(148, 504, 432, 216).weighing(128)),
	'%': glyphOf(860,
		oval(196, 545, 112, 135).weighing(108), oval(664, 175, 112, 135).weighing(108),
		line(248, 48, 612, 672).weighing(108)),
}

// letters spell the wordmark in pictures. They are a font of their own, as on a
// page they would turn up in the middle of other words.
var letters = map[rune]glyph{
	'l': glyphOf(300, curve(knot{116, 685, south}, knot{116, 190, south}, knot{228, 62, east})),
	'i': glyphOf(270, line(135, 455, 135, foot)),
	'v': glyphOf(530, line(94, 455, 265, foot), line(265, foot, 436, 455)),
	'e': glyphOf(580,
		line(110, 270, 452, 270).weighing(112),
		curve(knot{446, 280, north}, knot{276, 468, west}, knot{96, 262, south}, knot{288, 52, east}, knot{416, 92, 32}).weighing(136)),
}
