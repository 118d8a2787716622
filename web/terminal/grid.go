package terminal

import (
	"strconv"
	"strings"

	"charm.land/lipgloss/v2"

	"live2048/game"
	"live2048/web/internal/api"
)

const (
	minTileWidth = 4 // for "2048", or "2^40"
	maxPitch     = 8
)

// A grid is the board's geometry. A tile takes pitch rows, of which the first
// holds the gap above it: half a row in colour, a ruled line without. At a
// pitch of 1 there is no gap.
type grid struct {
	game.Size
	pitch, tileWidth int
}

// fitGrid returns the largest grid within a space, or the smallest and false.
func fitGrid(size game.Size, width, height int) (grid, bool) {
	widest := (width-1)/size.Cols - 1
	// A character is half as wide as high, so tiles are near square at twice the pitch.
	pitch := max(1, min(maxPitch, (height-1)/max(size.Rows, 3), (widest+1)/2))
	g := grid{size, pitch, max(minTileWidth, min(widest, max(2*pitch+1, 6)))}
	return g, g.width() <= width && g.height() <= height
}

func (g grid) width() int { return g.Cols*(g.tileWidth+1) + 1 }

func (g grid) height() int {
	if g.pitch == 1 {
		return g.Rows
	}
	return g.Rows*g.pitch + 1
}

// draw returns the board's lines.
func (g grid) draw(t theme, state api.State) []string {
	wall := "│"
	if t.hasColour() {
		wall = lipgloss.NewStyle().Background(t.tray).Render(" ")
	} else if g.pitch > 1 {
		g.pitch -= g.pitch % 2 // so that there is a middle row
	}

	var lines []string
	for row, values := range state.Cells {
		inside := make([]string, max(1, g.pitch-1))
		for col, value := range values {
			tile, _ := game.TileOf(value) // frames are checked as they arrive
			newest := state.Last != nil && state.Last.Row == row && state.Last.Col == col
			style := t.tileStyle(tile)
			for i, text := range g.face(t, tile, newest) {
				inside[i] += wall + style.Render(text)
			}
		}
		if g.pitch > 1 {
			lines = append(lines, g.above(t, row, values, wall))
		}
		for _, line := range inside {
			lines = append(lines, line+wall)
		}
	}
	switch {
	case g.pitch == 1:
		return lines
	case t.hasColour():
		return append(lines, lipgloss.NewStyle().Foreground(t.tray).Render(strings.Repeat("▀", g.width())))
	}
	return append(lines, g.rule("╰", "┴", "╯"))
}

// above returns the line over a row of tiles.
func (g grid) above(t theme, row int, values []int64, wall string) string {
	switch {
	case !t.hasColour() && row == 0:
		return g.rule("╭", "┬", "╮")
	case !t.hasColour():
		return g.rule("├", "┼", "┤")
	}
	edges := make([]string, len(values))
	for col, value := range values {
		tile, _ := game.TileOf(value)
		edge := lipgloss.NewStyle().Background(t.tray).Foreground(t.colours(tile).rim)
		edges[col] = edge.Render(strings.Repeat("▄", g.tileWidth))
	}
	return wall + strings.Join(edges, wall) + wall
}

func (g grid) rule(left, middle, right string) string {
	span := strings.Repeat("─", g.tileWidth)
	return left + strings.Repeat(span+middle, g.Cols-1) + span + right
}

// face returns a tile's rows below the gap, without colour.
func (g grid) face(t theme, tile game.Tile, newest bool) []string {
	rows := make([]string, max(1, g.pitch-1))
	label := g.label(tile)
	if newest && !t.hasColour() {
		label = "[" + label + "]"
	}
	if large, ok := largeFigures(label, g.tileWidth-2); ok && g.pitch == maxPitch && t.hasColour() {
		copy(rows[(len(rows)-len(large))/2:], large)
	} else {
		rows[(len(rows)-1)/2] = label
	}
	for i, row := range rows {
		spare := max(0, g.tileWidth-lipgloss.Width(row))
		rows[i] = strings.Repeat(" ", spare/2) + row + strings.Repeat(" ", spare-spare/2)
	}
	if top, ok := strings.CutSuffix(rows[0], " "); ok && newest && t.hasColour() {
		rows[0] = top + "•"
	}
	return rows
}

// label writes a number that is too long for its tile as a power of two.
func (g grid) label(tile game.Tile) string {
	if tile == game.Empty {
		return ""
	}
	if digits := strconv.FormatInt(tile.Value(), 10); len(digits) <= g.tileWidth {
		return digits
	}
	return "2^" + strconv.Itoa(int(tile))
}
