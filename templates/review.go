package templates

import (
	"strings"

	"live2048/game"
	"live2048/game/coach"
	"live2048/templates/i18n"
)

// A Review is the coach's view of a game.
type Review struct {
	Board    Board // at the end
	Mode     Mode
	Progress int // the moves judged, while it is being made

	Accuracy  float64
	Judged    int
	Goals     []game.Tile // in their order; none if the coach has no chances for the game
	Graph     []ChancePoint
	Mistakes  []Mistake
	Ending    coach.Ending
	FatalMove int
}

// A ChancePoint is the chance after so many moves. A half stands for a move whose tile has yet to fall.
type ChancePoint struct {
	Moves, Chance float64
	// At the foot of a cliff, one of these tells what has caused it.
	ByMove, ByLuck bool
}

// A Mistake is a move that mattered.
type Mistake struct {
	coach.Mistake
	Before Board
}

// figures returns what to show beside the move that was played, and beside the better one.
func (m *Mistake) figures() (played, better string) {
	if m.Goal == game.Empty {
		return i18n.Chance(m.PlayedRisk), i18n.Chance(m.BetterRisk)
	}
	return i18n.Chance(m.PlayedChance), i18n.Chance(m.BetterChance)
}

// HasAccuracy reports whether the game had choices that the coach has chances for.
func (r *Review) HasAccuracy() bool { return len(r.Goals) > 0 && r.Judged > 0 }

// verdict tells why the game was lost, if the coach knows.
func (r *Review) verdict(l *i18n.Language) string {
	if r.Ending == coach.Unexplained {
		return ""
	}
	return l.Text("review.ending."+string(r.Ending), i18n.Number(int64(r.FatalMove)))
}

func (r *Review) graphTitle(l *i18n.Language) string {
	title := l.Text("review.chance", tileValues[r.Goals[0]])
	for _, goal := range r.Goals[1:] {
		title = l.Text("review.chance.then", title, tileValues[goal])
	}
	return title
}

func (r *Review) chart(l *i18n.Language) chart {
	last := r.Graph[len(r.Graph)-1]
	c := chart{top: 1, topLabel: "100%", left: l.Text("review.start"), right: l.Text("review.move", i18n.Number(int64(last.Moves+0.5)))}
	for i, point := range r.Graph {
		c.values, c.across = append(c.values, point.Chance), append(c.across, point.Moves/max(last.Moves, 1))
		if point.ByMove {
			c.dots = append(c.dots, i)
		} else if point.ByLuck {
			c.rings = append(c.rings, i)
		}
	}
	c.about = l.Text("review.chart", i18n.Chance(r.Graph[0].Chance), i18n.Chance(last.Chance), len(c.dots), len(c.rings))
	return c
}

// spokenBoard writes a position for a screen reader, row by row.
func spokenBoard(b *Board) string {
	return strings.NewReplacer(",", " ", "/", "; ").Replace(b.Board.String())
}
