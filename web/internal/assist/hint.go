// Package assist lets the coach into live games, with hints and autoplay. Both
// search outside the game's turn, and make the game assisted before they help.
package assist

import (
	"context"
	"errors"

	"live2048/game/reason"
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// errMovedOn means that the game has changed while the coach was thinking.
var errMovedOn = errors.New("the game has moved on")

// Hint advises on a table's game. Unless it does, the game stays as it is.
func Hint(ctx context.Context, pool *coaching.Pool, table *live.Table, by live.Actor) (reason.Analysis, error) {
	for range 3 { // another tab may move meanwhile
		view := table.View()
		if !by.Means(view) {
			return reason.Analysis{}, live.ErrOtherGame
		}
		if err := view.Game.MayAdvise(); err != nil {
			return reason.Analysis{}, err
		}
		advice, err := pool.Analyse(ctx, view.Game.State())
		if err == nil {
			err = makeAssisted(ctx, table, by, view.Game.SamePosition)
		}
		if !errors.Is(err, errMovedOn) {
			return advice, err
		}
	}
	return reason.Analysis{}, coaching.ErrBusy
}

// makeAssisted fails with errMovedOn if the table's game is no longer the one that was meant.
func makeAssisted(ctx context.Context, table *live.Table, by live.Actor, meant func(*play.Game) bool) error {
	if g := &table.View().Game; g.Assisted && meant(g) {
		return nil
	}
	return table.Edit(ctx, by, func(g *play.Game, _ play.Time) error {
		if !meant(g) {
			return errMovedOn
		}
		g.Assisted = true
		return nil
	})
}
