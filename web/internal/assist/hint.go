// Package assist gives hints and autoplay in live games. Both search without
// locking the game, and mark it as assisted before they help.
package assist

import (
	"context"
	"errors"

	"live2048/game/reason"
	"live2048/web/internal/coaching"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
)

// errGameChanged means that the game has changed while the coach was thinking.
var errGameChanged = errors.New("the game has moved on")

// Hint returns the coach's advice on a table's game, and marks the game as assisted. If it fails, it marks nothing.
func Hint(ctx context.Context, pool *coaching.Pool, table *live.Table, by live.Actor) (reason.Analysis, error) {
	for range 3 { // another tab may move meanwhile
		view := table.View()
		if !by.IsFor(view) {
			return reason.Analysis{}, live.ErrOtherGame
		}
		if err := view.Game.MayAdvise(); err != nil {
			return reason.Analysis{}, err
		}
		advice, err := pool.Analyse(ctx, view.Game.State())
		if err == nil {
			err = makeAssisted(ctx, table, by, view.Game.SamePosition)
		}
		if !errors.Is(err, errGameChanged) {
			return advice, err
		}
	}
	return reason.Analysis{}, coaching.ErrBusy
}

// makeAssisted marks the table's game as assisted. It fails with errGameChanged if isSame no longer holds for that game.
func makeAssisted(ctx context.Context, table *live.Table, by live.Actor, isSame func(*play.Game) bool) error {
	if g := &table.View().Game; g.Assisted && isSame(g) {
		return nil
	}
	return table.Edit(ctx, by, func(g *play.Game, _ play.Time) error {
		if !isSame(g) {
			return errGameChanged
		}
		g.Assisted = true
		return nil
	})
}
