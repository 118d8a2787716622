package terminal

import (
	"cmp"
	"image/color"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"

	"live2048/game"
)

// These styles keep the terminal's own colour, so they read on any background.
var (
	strong = lipgloss.NewStyle().Bold(true)
	muted  = lipgloss.NewStyle().Faint(true)
)

// A theme is the page's colours, as near as a terminal can show them.
type theme struct {
	profile    colorprofile.Profile
	tray, well color.Color

	gold, accent, alarm, live, card lipgloss.Style
}

func newTheme(profile colorprofile.Profile, dark bool) theme {
	t := theme{profile: profile, card: lipgloss.NewStyle().Border(lipgloss.RoundedBorder()).Padding(0, 2)}
	if !t.hasColour() {
		inverse := strong.Reverse(true)
		t.gold, t.accent, t.alarm = inverse, inverse, inverse
		return t
	}
	// The nearest of 256 colours would be the same for the board and its empty cells.
	pick, c := lipgloss.Complete(profile), lipgloss.Color
	t.tray, t.well = pick(lipgloss.Black, c("234"), c("#201d38")), pick(lipgloss.BrightBlack, c("237"), c("#2c2849"))
	if !dark {
		t.tray, t.well = pick(lipgloss.Black, c("252"), c("#cfc9dc")), pick(lipgloss.BrightBlack, c("249"), c("#bfb8d0"))
	}
	t.gold, t.alarm, t.accent = t.tileStyle(game.WinningTile), t.tileStyle(4), t.tileStyle(7)
	t.live = lipgloss.NewStyle().Foreground(t.colours(4).face)
	t.card = t.card.BorderForeground(t.colours(7).face)
	return t
}

func (t theme) hasColour() bool { return t.profile >= colorprofile.ANSI }

// tileColours are a tile's background, its text, and its top edge.
type tileColours struct{ face, figure, rim color.Color }

func (t theme) colours(tile game.Tile) tileColours {
	if tile == game.Empty {
		return tileColours{t.well, t.well, t.well}
	}
	if t.profile == colorprofile.ANSI {
		pair := basicPalette[int(tile-1)%len(basicPalette)]
		return tileColours{pair.face, pair.figure, pair.face}
	}
	p := beyondPalette[tile%2]
	if int(tile) < len(palette) {
		p = palette[tile]
	}
	return tileColours{lipgloss.Color(p.face), lipgloss.Color(p.figure), lipgloss.Color(cmp.Or(p.ring, p.face))}
}

func (t theme) tileStyle(tile game.Tile) lipgloss.Style {
	if !t.hasColour() {
		return strong
	}
	c := t.colours(tile)
	return strong.Background(c.face).Foreground(c.figure)
}

type paint struct{ face, figure, ring string }

// palette repeats static/css/palette.css, by power of two. A test keeps them alike.
var palette = [...]paint{
	1:  {"#fffcf5", "#262148", ""},
	2:  {"#f8d793", "#262148", ""},
	3:  {"#f59a3c", "#262148", ""},
	4:  {"#d23f2c", "#ffffff", ""},
	5:  {"#86204f", "#ffffff", ""},
	6:  {"#f79ac8", "#262148", ""},
	7:  {"#8650e0", "#ffffff", ""},
	8:  {"#322b94", "#ffffff", ""},
	9:  {"#a5e6fb", "#262148", ""},
	10: {"#0a808f", "#ffffff", ""},
	11: {"#ffd23f", "#262148", ""},
	12: {"#17552a", "#ffffff", ""},
	13: {"#7fe0a0", "#262148", ""},
	14: {"#1f66e0", "#ffffff", ""},
	15: {"#17142b", "#ffd23f", "#ffd23f"},
	16: {"#ff8570", "#262148", "#b3301f"},
	17: {"#6b21a8", "#ffffff", "#b36bff"},
	18: {"#d4f06a", "#262148", "#5c7a0a"},
	19: {"#8c1420", "#ffffff", "#f2564a"},
	20: {"#c9f6f0", "#262148", "#0a808f"},
	21: {"#123f85", "#ffffff", "#3d9bf5"},
	22: {"#ffb04d", "#262148", "#99500a"},
	23: {"#0b2a12", "#ffffff", "#35b866"},
	24: {"#ffd0e8", "#262148", "#c2297a"},
	25: {"#7a4a0c", "#ffffff", "#d9982b"},
	26: {"#93a5ff", "#262148", "#322b94"},
	27: {"#3d0a3a", "#ffffff", "#e0529f"},
}

// beyondPalette is for the even and odd powers after those.
var beyondPalette = [2]paint{{"#d9d2ff", "#262148", ""}, {"#6254b8", "#ffffff", ""}}

// basicPalette follows the palette in 16 colours, from the tile 2 on, and then repeats.
var basicPalette = [...]struct{ face, figure color.Color }{
	{lipgloss.BrightWhite, lipgloss.Black},
	{lipgloss.White, lipgloss.Black},
	{lipgloss.Yellow, lipgloss.Black},
	{lipgloss.BrightRed, lipgloss.BrightWhite},
	{lipgloss.Red, lipgloss.BrightWhite},
	{lipgloss.BrightMagenta, lipgloss.Black},
	{lipgloss.Magenta, lipgloss.BrightWhite},
	{lipgloss.Blue, lipgloss.BrightWhite},
	{lipgloss.BrightCyan, lipgloss.Black},
	{lipgloss.Cyan, lipgloss.Black},
	{lipgloss.BrightYellow, lipgloss.Black},
	{lipgloss.Green, lipgloss.Black},
	{lipgloss.BrightGreen, lipgloss.Black},
	{lipgloss.BrightBlue, lipgloss.BrightWhite},
}
