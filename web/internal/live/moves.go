package live

import (
	"context"
	"errors"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// Edit applies a rule to a copy of the current game, commits that, and only then shows it.
func (t *Table) Edit(ctx context.Context, by Actor, rule func(g *play.Game, now play.Time) error) error {
	return t.change(ctx, by, func(view *View) (func() error, error) {
		next := &View{Player: view.Player}
		next.Game.Program = next.Game.Program || by.Program
		if err := rule(&next.Game, t.hub.now()); err != nil {
			return nil, err
		}
		return func() error {
			err := t.hub.store.Save(ctx, &view.Game, &next.Game)
			if err == nil {
				t.Broadcast.publish(next, by.Follower)
			}
			return err
		}, nil
	})
}

// Move plays a direction. If the actor names the player's game in a running race,
// that game becomes the current one first. This is how a racer enters it.
func (t *Table) Move(ctx context.Context, by Actor, d game.Direction) error {
	move := func(g *play.Game, now play.Time) error { return g.Move(d, now) }
	if err := t.Edit(ctx, by, move); !errors.Is(err, ErrOtherGame) {
		return err
	}
	return t.moveInRace(ctx, by, move)
}

// moveInRace is a separate function so that its large variables do not grow the stack of every ordinary move.
func (t *Table) moveInRace(ctx context.Context, by Actor, move func(*play.Game, play.Time) error) error {
	named, err := t.hub.store.GameByKey(ctx, by.Game)
	switch {
	case err != nil && !errors.Is(err, store.ErrNotFound):
		return err
	case err != nil || named.PlayerID != t.playerID || named.Origin != play.Race:
		return ErrOtherGame
	}
	if err := move(new(named), t.hub.now()); err != nil { // a move that would be refused switches nothing
		return err
	}
	if err := t.Resume(ctx, Actor{Follower: by.Follower}, &named); err != nil {
		return err
	}
	return t.Edit(ctx, by, move)
}

// Continue lets a won game go on.
func (t *Table) Continue(ctx context.Context, by Actor) error {
	return t.Edit(ctx, by, (*play.Game).Continue)
}

// Undo takes back the last move.
func (t *Table) Undo(ctx context.Context, by Actor) error {
	return t.Edit(ctx, by, func(g *play.Game, now play.Time) error {
		return g.Undo(now, func(move int) (track.Leg, error) { return t.hub.store.LegUntil(ctx, g, move) })
	})
}
