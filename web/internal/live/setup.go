package live

import (
	"context"

	"live2048/game"
	"live2048/web/internal/store"
)

// A Setup describes a game to start.
type Setup struct {
	Rules game.Rules
	Size  game.Size
	// Position, if not nil, makes it a practice game from there. Size is then unused.
	Position *game.Board
}

// begin returns the game, with a fresh seed.
func (s Setup) begin(program bool) store.Game {
	seed := game.NewSeed()
	var g store.Game
	if s.Position != nil {
		g = store.NewGame(game.From(s.Rules, *s.Position), seed, store.Practice)
	} else {
		g = store.NewGame(game.New(s.Rules, s.Size, seed), seed, store.Dealt)
	}
	g.Program = program
	return g
}

// sameAs returns the setup of a fresh deal with the rules and size of g.
func sameAs(g *store.Game) Setup {
	end := g.Leg.End()
	return Setup{Rules: end.Rules, Size: end.Board.Size()}
}

// CreatePlayer makes a player with a first game, and returns their id and token.
func (h *Hub) CreatePlayer(first Setup, program bool) (id int64, token string, err error) {
	g := first.begin(program)
	return h.store.CreatePlayer(&g)
}

// An Actor is who asks for a change.
type Actor struct {
	// Follower, if not nil, is not woken for the change, and must fetch the view itself.
	Follower Follower
	// Program is set for a change that comes through the JSON interface.
	Program bool
}

// Start begins a new game.
func (t *Table) Start(ctx context.Context, by Actor, setup Setup) error {
	return t.reseat(ctx, by, func(seat *store.Seat) error { return t.start(seat, by, setup) })
}

// Restart begins a new game with the rules and size of the current one. From a
// contest it leads back to the ordinary game that is waiting.
func (t *Table) Restart(ctx context.Context, by Actor) error {
	return t.reseat(ctx, by, func(seat *store.Seat) error {
		if seat.Game.Contest != "" {
			return t.leaveContest(ctx, seat, by)
		}
		return t.start(seat, by, sameAs(&seat.Game))
	})
}

func (t *Table) start(seat *store.Seat, by Actor, setup Setup) error {
	t.StopAutoplay(by.Follower)
	next := setup.begin(by.Program || seat.Program)
	return t.hub.store.StartGame(&seat.Game, &next)
}

// ReplaceLink gives the player a new spectator link. Spectators see it in the
// next view, and must then leave.
func (t *Table) ReplaceLink(ctx context.Context) error {
	return t.reseat(ctx, Actor{}, func(seat *store.Seat) error { return t.hub.store.ReplaceLink(&seat.Game) })
}

// reseat makes a change that goes beyond the current game, and reads its result back.
func (t *Table) reseat(ctx context.Context, by Actor, write func(*store.Seat) error) error {
	return t.change(ctx, by.Follower, func(seat *store.Seat) error {
		if err := write(seat); err != nil {
			return err
		}
		_ = t.reload(ctx, by.Follower) // the change is made; failing this, the next one catches up
		return nil
	})
}
