package rival

import (
	"live2048/game"
	"live2048/game/record"
)

// Nearest returns the level nearest to a game's play.
func Nearest(r record.Record) Level {
	g := game.From(r.Rules, r.Start)
	for _, step := range r.Steps {
		g, _ = g.Replay(step.Move) // a record's moves are checked
	}
	return Levels()[min(max(int(g.Board.Top())-9, 0), 3)]
}
