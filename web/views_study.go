package web

import (
	"fmt"

	"live2048/game"
	"live2048/templates"
	"live2048/web/internal/coaching"
	"live2048/web/internal/play"
	"live2048/web/internal/study"
	"live2048/web/internal/track"
)

// linePath returns the address of a line, to which these parameters may be added.
func linePath(line study.Line) string {
	path := templates.AnalysisPath(line.Rules, line.Board())
	if len(line.Moves) == 0 {
		return path
	}
	return fmt.Sprintf("%s&from=%v&line=%s&at=%d", path, line.Start, line.Text(), line.At)
}

// studyBoard draws a point that was reached from start. Only boards of one start share their tiles' ids.
func studyBoard(start game.Board, p *track.Point) templates.Board {
	return templates.Board{Game: p.Game, Key: start.String(), IDs: &p.IDs, Last: p.Last.Move, Merged: p.Merged}
}

// mistakeOf returns one of a game's mistakes, with the position before it.
func mistakeOf(g *play.Game, m *coaching.Mistake, before *track.Point, now play.Time) templates.Mistake {
	return templates.Mistake{Mistake: m.Mistake, Fact: m.Fact, Before: boardAt(g, before, now)}
}
