package coach

import (
	"math"
	"slices"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/i18n"
	"live2048/templates/ui"
)

// A Review is a game as the coach or a level sees it.
type Review struct {
	Board    board.Board // at the end
	Mode     board.Mode
	Progress int // the moves judged, while it is being made

	Result    string // "won", "lost" or "unfinished"
	Verdict   string // names the message that says why the game ended
	AfterGoal bool   // the loss came after the first goal was made

	Accuracy    float64
	Judged      int
	HasAccuracy bool
	Goals       []game.Tile // in their order; none if the coach has no chances for the game
	Graph       []ChancePoint
	Mistakes    []advice.Mistake
	Ending      coach.Ending
	FatalMove   int
	Habits      []habit.Habit

	// Whose chances the mistakes have, and of which tile: as asked for, which may be empty, and as told.
	AskedLevel      string
	Level           rival.Level
	AskedGoal, Goal game.Tile
	Chances         []float64   // after each number of moves
	LevelGoals      []game.Tile // those to choose from; none if levels have no chances for the game
	Story           *Story      // nil in the coach's own review
}

// A ChancePoint is the chance after so many moves. A half stands for a move whose tile has yet to fall.
type ChancePoint struct {
	Moves, Chance float64
	// At the foot of a cliff, one of these tells what has caused it.
	ByMove, ByLuck bool
}

// verdict puts the verdict into words. Those that blame a move quote its reason, and the others may name the largest tile.
func (r *Review) verdict(l *i18n.Language) string {
	top := ui.TileValues[r.Board.Board.Top()]
	details := []any{top}
	if i := slices.IndexFunc(r.Mistakes, func(m advice.Mistake) bool { return m.Move == r.FatalMove }); i >= 0 {
		details = []any{l.Number(int64(r.FatalMove)), advice.MistakeReason(l, &r.Mistakes[i])}
	}
	words := l.Text("review.ending."+r.Verdict, details...)
	if r.AfterGoal {
		return l.Text("review.ending.after_goal", top, words)
	}
	return words
}

func (r *Review) head(p ui.Page) ui.Head {
	head := p.Head(p.Text("review.title"))
	if r.Story != nil && r.Story.Moves() > 0 {
		return head.WithScript("story.js")
	}
	return head
}

func (r *Review) graphTitle(l *i18n.Language) string {
	title := l.Text("review.chance", ui.TileValues[r.Goals[0]])
	for _, goal := range r.Goals[1:] {
		title = l.Text("review.chance.then", title, ui.TileValues[goal])
	}
	return title
}

// goalNotes tell where each goal was made, as the graph falls there or ends.
func (r *Review) goalNotes(l *i18n.Language) (notes []string) {
	for i, point := range r.Graph {
		if point.Chance < 1 || point.Moves == math.Floor(point.Moves) {
			continue
		}
		made, move := ui.TileValues[r.Goals[len(notes)]], int64(math.Ceil(point.Moves))
		switch {
		case i < len(r.Graph)-1:
			notes = append(notes, l.Text("review.goal.next", made, l.Number(move)))
		case move < int64(r.Board.Moves):
			notes = append(notes, l.Text("review.goal.last", made, l.Number(move)))
		}
	}
	return notes
}

func (r *Review) chart(l *i18n.Language) ui.Chart {
	last := r.Graph[len(r.Graph)-1]
	c := ui.Chart{Top: 1, TopLabel: "100%", Left: l.Text("review.start"), Right: l.Text("review.move", l.Number(int64(last.Moves+0.5)))}
	for i, point := range r.Graph {
		c.Values, c.Across = append(c.Values, point.Chance), append(c.Across, point.Moves/last.Moves)
		if point.ByMove {
			c.Dots = append(c.Dots, i)
		} else if point.ByLuck {
			c.Rings = append(c.Rings, i)
		}
	}
	c.About = l.Text("review.chart", l.Chance(r.Graph[0].Chance), l.Chance(last.Chance), len(c.Dots), len(c.Rings))
	return c
}
