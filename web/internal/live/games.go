package live

import (
	"context"
	"errors"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// These are the ways in which another game becomes a player's current one.

// ErrUnderWay refuses to leave a game under way before the player has been asked.
var ErrUnderWay = errors.New("a game is under way")

// Start begins a new game. Unless mayLeave is set, it refuses to leave one that is under way.
func (t *Table) Start(ctx context.Context, by Actor, setup play.Setup, mayLeave bool) error {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return err
	}
	return t.switchGame(ctx, by, func(view *View) (*play.Game, error) {
		if !mayLeave && view.UnderWay(t.hub.now()) {
			return nil, ErrUnderWay
		}
		return t.newGame(view, by, setup), nil
	})
}

// Restart begins a new game with the rules and size of the current one. From a
// contest it leads back to the ordinary game that is waiting. It does nothing
// if the actor's game is no longer the current one.
func (t *Table) Restart(ctx context.Context, by Actor) error {
	if err := limit.Spend(ctx, limit.NewGame); err != nil {
		return err
	}
	err := t.switchGame(ctx, by, func(view *View) (*play.Game, error) { return t.nextGame(ctx, view, by) })
	if errors.Is(err, ErrOtherGame) {
		return nil
	}
	return err
}

// LeaveContest goes back to the ordinary game, if the current one belongs to that contest.
func (t *Table) LeaveContest(ctx context.Context, by Actor, contestKey string) error {
	return t.switchGame(ctx, by, func(view *View) (*play.Game, error) {
		if !view.Game.InContest() || view.Game.Contest != contestKey {
			return &view.Game, nil
		}
		return t.nextGame(ctx, view, by)
	})
}

// Resume makes one of the player's games the current one.
func (t *Table) Resume(ctx context.Context, by Actor, g *play.Game) error {
	return t.switchGame(ctx, by, func(*View) (*play.Game, error) { return g, g.MayResume() })
}

// PlayDaily makes today's daily the current game, new or resumed.
// It fails with play.ErrTimeUp if the actor names a day, and that is not today.
func (t *Table) PlayDaily(ctx context.Context, by Actor, day string) error {
	daily, err := t.hub.store.TodaysDaily(ctx)
	if err != nil {
		return err
	}
	if day != "" && day != daily.Key {
		return play.ErrTimeUp
	}
	return t.switchGame(ctx, by, func(view *View) (*play.Game, error) {
		attempt, err := t.hub.store.Attempt(ctx, daily.Key, t.playerID)
		if errors.Is(err, store.ErrNotFound) {
			attempt, err = daily.Deal(t.hub.now()), nil
			attempt.Program = by.Program || view.Program
		}
		return &attempt, err
	})
}

// DeleteGame deletes one of the player's games. The current one is replaced as by Restart.
func (t *Table) DeleteGame(ctx context.Context, by Actor, g *play.Game) error {
	return t.change(ctx, by, func(view *View) (func() error, error) {
		next, err := t.nextGame(ctx, view, by)
		return t.thenReload(ctx, by, func() error { return t.hub.store.DeleteGame(ctx, &view.Player, g, next) }), err
	})
}

// nextGame returns the game that follows the current one: after a contest the
// one that is waiting, unless that is over, and otherwise a new one.
func (t *Table) nextGame(ctx context.Context, view *View, by Actor) (*play.Game, error) {
	if !view.Game.InContest() {
		return t.newGame(view, by, view.Game.SameSetup()), nil
	}
	switch waiting, err := t.hub.store.GameByID(ctx, view.WaitingID); {
	case errors.Is(err, store.ErrNotFound):
		return t.newGame(view, by, view.Game.SameSetup()), nil
	case err != nil:
		return nil, err
	case waiting.OutOfMoves():
		return t.newGame(view, by, waiting.SameSetup()), nil
	default:
		return &waiting, nil
	}
}

func (t *Table) newGame(view *View, by Actor, setup play.Setup) *play.Game {
	g := setup.Begin(t.hub.store.NewSeed(), t.hub.now())
	g.Program = by.Program || view.Program
	return &g
}

// switchGame makes the game that choose returns the current one.
func (t *Table) switchGame(ctx context.Context, by Actor, choose func(*View) (*play.Game, error)) error {
	return t.change(ctx, by, func(view *View) (func() error, error) {
		next, err := choose(view)
		if err != nil || next.ID == view.Game.ID {
			return nil, err
		}
		return t.thenReload(ctx, by, func() error { return t.hub.store.SwitchGame(ctx, &view.Player, next) }), nil
	})
}

// thenReload returns a write that also reads its result back.
func (t *Table) thenReload(ctx context.Context, by Actor, write func() error) func() error {
	return func() error {
		err := write()
		if err == nil { // the change is stored, so a failed reload is only logged, and retried later
			t.hub.faults.Report("show a change", ignoreNotFound(t.reload(ctx, by.Follower)))
		}
		return err
	}
}
