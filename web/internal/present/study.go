package present

import (
	"fmt"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/templates/advice"
	"live2048/templates/board"
	"live2048/templates/ui"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

// LinePath returns the address of a line, to which these parameters may be added.
func LinePath(line study.Line) string {
	path := ui.AnalysisPath(line.Rules, line.Board())
	if len(line.Moves) == 0 {
		return path
	}
	return fmt.Sprintf("%s&from=%v&line=%s&at=%d", path, line.Start, line.Text(), line.At)
}

// StudyBoard draws a point that was reached from start. Only boards of one start share their tiles' ids.
func StudyBoard(start game.Board, p *track.Point) board.Board {
	return board.Board{Game: p.Game, Key: start.String(), IDs: &p.IDs, Last: p.Last.Move, Merged: p.Merged}
}

// Mistake returns one of a game's mistakes by a level's chances, with the position before it.
func Mistake(g *play.Game, level rival.Level, m *coaching.Mistake, before *track.Point, now play.Time) advice.Mistake {
	return advice.Mistake{Mistake: m.Mistake, Fact: m.Fact, Level: level, Before: BoardAt(g, before, now)}
}
