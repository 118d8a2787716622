// Package study holds what is played without a game: lines of analysis, and exercises
// such as lessons and puzzles. The URL holds all the state of one.
package study

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"

	"live2048/game"
	"live2048/web/internal/track"
)

// MaxMoves bounds a line, and so its URL. Past it, each new move pushes out the oldest.
const MaxMoves = 200

// errLine means that a text is no line of moves from its position.
var errLine = errors.New("not a line that can be played")

// A Line is a position, the moves that were tried from it, and how many of them are on the board.
type Line struct {
	Rules game.Rules
	Start game.Board
	Moves []game.Move
	At    int
}

// A move is written as its direction's initial, and the row, column and value of its new tile: "l302".
const initials, moveLength = "udlr", 4

// ParseLine reads what Text has written. All its moves are on the board.
func ParseLine(rules game.Rules, start game.Board, text string) (Line, error) {
	if len(text)%moveLength != 0 || len(text) > MaxMoves*moveLength {
		return Line{}, errLine
	}
	line, g, size := Line{Rules: rules, Start: start}, game.From(rules, start), start.Size()
	for word := range slices.Chunk([]byte(text), moveLength) {
		direction, row, col := strings.IndexByte(initials, word[0]), int(word[1]-'0'), int(word[2]-'0')
		tile, _ := game.TileOf(int64(word[3] - '0')) // Replay refuses anything but a 2 or a 4
		if direction < 0 || row >= size.Rows || col >= size.Cols {
			return Line{}, errLine
		}
		move := game.Move{Direction: game.Direction(direction), Cell: row*size.Cols + col, Tile: tile}
		var err error
		if g, err = g.Replay(move); err != nil {
			return Line{}, errLine
		}
		line.Moves, line.At = append(line.Moves, move), line.At+1
	}
	return line, nil
}

// Text writes the line's moves.
func (l Line) Text() string {
	var text []byte
	cols := l.Start.Size().Cols
	for _, m := range l.Moves {
		text = fmt.Appendf(text, "%c%d%d%d", initials[m.Direction], m.Cell/cols, m.Cell%cols, m.Tile.Value())
	}
	return string(text)
}

// Board returns the position after At moves.
func (l Line) Board() game.Board {
	b := l.Start
	for _, m := range l.Moves[:l.At] {
		b = b.Slide(m.Direction).Board.With(m.Cell, m.Tile)
	}
	return b
}

// Point returns that position ready to be drawn. Making 2048 does not stop a line.
func (l Line) Point() track.Point {
	g := game.From(l.Rules, l.Start)
	g.KeepGoing = true
	p := track.StartPoint(g)
	for _, m := range l.Moves[:l.At] {
		p = p.Slid(m.Direction).With(m.Cell, m.Tile)
	}
	return p
}

// Seek returns the line with so many of its moves on the board, or the nearest possible number.
func (l Line) Seek(at int) Line {
	l.At = min(max(at, 0), len(l.Moves))
	return l
}

// Play returns the line with a move that the rules allow, in place of those that were taken back.
func (l Line) Play(m game.Move) Line {
	if l.Moves = append(slices.Clip(l.Moves[:l.At]), m); len(l.Moves) > MaxMoves {
		l.Start, l.Moves = l.Seek(1).Board(), l.Moves[1:]
	}
	return l.Seek(len(l.Moves))
}

// Next returns the line with its next move on the board, if that goes in a direction.
func (l Line) Next(d game.Direction) (Line, bool) {
	return l.Seek(l.At + 1), l.At < len(l.Moves) && l.Moves[l.At].Direction == d
}

// Moves yields a leg's game after each of its moves, with the line of that one move. The first leg also has the start.
func Moves(leg *track.Leg) iter.Seq2[track.Point, Line] {
	return func(yield func(track.Point, Line) bool) {
		var before game.Board
		for point := range leg.Points() {
			line := Line{Rules: point.Rules, Start: point.Board}
			if point.Moves > leg.First() {
				line = Line{Rules: point.Rules, Start: before}.Play(point.Last.Move)
			}
			if (line.At == 1 || point.Moves == 0) && !yield(point, line) {
				return
			}
			before = point.Board
		}
	}
}
