package templates

import (
	"math"
	"slices"
	"strings"

	"live2048/templates/i18n"
)

// A Review is the coach's view of a game.
type Review struct {
	Board    Board // at the end
	Mode     Mode
	Progress int // the moves judged, while it is being made

	Accuracy       float64
	Judged, Agreed int
	Outlook        []float64 // at even steps through the game
	Mistakes       []Mistake
}

// A Mistake is a move that mattered.
type Mistake struct {
	Before         Board
	Played, Better string
	Loss           float64
}

func (r *Review) chart(l *i18n.Language) chart {
	figure := func(points float64) string { return i18n.Number(int64(math.Round(points))) }
	c := chart{
		values: r.Outlook, top: slices.Max(r.Outlook),
		about: l.Text("review.outlook.chart", figure(r.Outlook[0]), figure(r.Outlook[len(r.Outlook)-1])),
		left:  l.Text("review.move", 0), right: l.Text("review.move", i18n.Number(int64(r.Board.Moves))),
	}
	c.topLabel = figure(c.top)
	for _, m := range r.Mistakes {
		c.dots = append(c.dots, m.Before.Moves*(len(r.Outlook)-1)/max(r.Board.Moves, 1))
	}
	return c
}

// spokenBoard writes a position for a screen reader, row by row.
func spokenBoard(b *Board) string {
	return strings.NewReplacer(",", " ", "/", "; ").Replace(b.Board.String())
}
