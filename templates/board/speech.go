package board

import (
	"strings"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Change is what has happened to a game since it was last shown.
type Change uint8

// The changes.
const (
	Unchanged Change = iota
	Started
	Moved
	Continued
	Undone
	Resumed
)

// Narrate tells a screen reader, in a few words, of the change that led to b.
func Narrate(l *i18n.Language, change Change, b *Board) string {
	return string(appendWords(make([]byte, 0, 160), l, change, b))
}

func appendWords(text []byte, l *i18n.Language, change Change, b *Board) []byte {
	switch change {
	case Started:
		text = l.Append(text, "said.new")
	case Moved:
		text = appendMove(text, l, b)
	case Continued:
		text = l.Append(text, "said.continued")
	case Undone:
		text = l.Append(text, "said.undone", b.Score)
	case Resumed:
		text = l.Append(text, "said.resumed", b.Score)
	case Unchanged:
	}
	switch b.Status() {
	case game.Won:
		text = l.Append(append(text, ' '), "said.won")
	case game.Over:
		text = l.Append(append(text, ' '), "said.over")
	case game.Playing:
	}
	return text
}

func appendMove(text []byte, l *i18n.Language, b *Board) []byte {
	size := b.Board.Size()
	if b.Merged != 0 {
		made := make([]byte, 0, 32)
		for cell := range size.Cells() {
			if !b.Merged.Has(cell) {
				continue
			}
			if len(made) > 0 {
				made = append(l.Append(made, "said.and"), ' ')
			}
			made = append(made, ui.TileValues[b.Board.At(cell)]...)
		}
		text = append(l.Append(text, "said.merged", string(made)), ' ')
	}
	text = l.Append(text, "said.spawn", b.Last.Tile.Value(), b.Last.Cell/size.Cols+1, b.Last.Cell%size.Cols+1)
	if b.Merged != 0 {
		text = l.Append(append(text, ' '), "said.score", b.Score)
	}
	return text
}

// DirectionName returns a direction in the reader's language.
func DirectionName(l *i18n.Language, d game.Direction) string {
	return l.Text("direction." + d.String())
}

// SpokenBoard writes a position for a screen reader, row by row.
func SpokenBoard(b game.Board) string {
	return strings.NewReplacer(",", " ", "/", "; ").Replace(b.String())
}
