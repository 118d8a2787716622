package live

import (
	"context"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/store"
	"live2048/web/internal/track"
)

// Resume makes one of the player's earlier games the current one.
func (t *Table) Resume(ctx context.Context, by Actor, g *store.Game) error {
	return t.reseat(ctx, by, func(seat *store.Seat) error { return t.resume(seat, g) })
}

func (t *Table) resume(seat *store.Seat, g *store.Game) error {
	if seat.Game.ID == g.ID {
		return nil
	}
	return t.hub.store.ResumeGame(&seat.Game, g)
}

// SetProfile names the player, and lists or unlists them.
func (t *Table) SetProfile(ctx context.Context, name string, listed bool) error {
	return t.reseat(ctx, Actor{}, func(seat *store.Seat) error { return t.hub.store.SetProfile(seat, name, listed) })
}

// DeleteGame deletes one of the player's games. A fresh deal takes the place of the current one.
func (t *Table) DeleteGame(ctx context.Context, by Actor, gameID int64) error {
	return t.reseat(ctx, by, func(seat *store.Seat) error {
		spare := sameAs(&seat.Game).begin(by.Program || seat.Program)
		return t.hub.store.DeleteGame(&seat.Game, gameID, &spare)
	})
}

// DeletePlayer deletes the player with all that is theirs.
func (t *Table) DeletePlayer(ctx context.Context) error {
	return t.reseat(ctx, Actor{}, func(*store.Seat) error { return t.hub.store.DeletePlayer(t.playerID) })
}

// Import adds a record to the player's games, and returns its key.
func (t *Table) Import(r record.Record) (key string, err error) {
	full, open, err := track.Split(r)
	if err != nil {
		return "", err
	}
	g := store.NewGame(game.From(r.Rules, r.Start), game.Seed{}, store.Imported)
	g.Leg = open
	return g.Key, t.hub.store.Import(t.playerID, &g, full)
}
