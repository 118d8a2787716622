package assist

import (
	"context"
	"errors"
	"sync"
	"time"

	"live2048/game"
	"live2048/web/internal/coaching"
	"live2048/web/internal/fault"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	// winPause is how long autoplay shows a win before it goes on.
	winPause = 2500 * time.Millisecond
	// takeoverTime is how long an autoplay on another server may go on moving after it was asked to stop.
	takeoverTime = 3 * time.Second
)

// Speeds returns the moves a second that autoplay can make.
func Speeds() []int { return []int{1, 3, 10, 30} }

// Autoplays are the games that the coach is playing on this server.
type Autoplays struct {
	hub    *live.Hub
	pool   *coaching.Pool
	faults *fault.Log

	mu      sync.Mutex // taken before any lock of package live
	running map[int64]*autoplay
}

// NewAutoplays returns the autoplays for a hub's tables.
func NewAutoplays(hub *live.Hub, pool *coaching.Pool, faults *fault.Log) *Autoplays {
	return &Autoplays{hub: hub, pool: pool, faults: faults, running: map[int64]*autoplay{}}
}

// An autoplay is the coach playing one game. It follows the game's table, which puts its speed into the audience.
type autoplay struct {
	table  *live.Table
	gameID int64
	ticker *time.Ticker
	stop   context.CancelFunc
	owner  live.Follower // who has last set its speed; guarded by Autoplays.mu
}

// Wake ends the autoplay once another game has become the current one.
func (a *autoplay) Wake() {
	if a.table.View().Game.ID != a.gameID {
		a.stop()
	}
}

// Start has the coach make some moves a second, or changes the speed at which
// it does. It goes on until the game ends, anyone else changes it, or the actor's follower leaves.
func (as *Autoplays) Start(ctx context.Context, table *live.Table, by live.Actor, perSecond int) error {
	view := table.View()
	if !by.IsFor(view) {
		return live.ErrOtherGame
	}
	if as.setSpeed(view, by.Follower, perSecond) {
		return nil
	}
	takingOver := view.Autoplay > 0 // from another server
	if err := view.Game.MayAdvise(); err != nil && (!takingOver || !errors.Is(err, game.ErrWon)) {
		return err
	}
	reservation, err := as.pool.ReserveAutoplay(ctx)
	if err != nil {
		return err
	}
	by.Game = view.Game.Key
	if err := makeAssisted(ctx, table, by, func(g *play.Game) bool { return g.ID == view.Game.ID }); err != nil {
		reservation.Release()
		return err
	}
	as.Stop(table)

	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	a := &autoplay{table: table, gameID: view.Game.ID, ticker: time.NewTicker(time.Second), stop: stop}
	as.mu.Lock()
	defer as.mu.Unlock()
	as.end(view.ID, as.running[view.ID]) // another tab may have been quicker
	as.running[view.ID] = a
	a.setSpeed(by.Follower, perSecond)
	go func() {
		defer reservation.Release()
		as.faults.Guard("autoplay", func() error { return a.play(ctx, reservation, takingOver) })
		as.mu.Lock()
		defer as.mu.Unlock()
		as.end(view.ID, a)
	}()
	return nil
}

// setSpeed changes the speed of the game's autoplay. It reports false if this server has none.
func (as *Autoplays) setSpeed(view *live.View, owner live.Follower, perSecond int) bool {
	as.mu.Lock()
	defer as.mu.Unlock()
	a := as.running[view.ID]
	if a == nil || a.gameID != view.Game.ID {
		return false
	}
	a.setSpeed(owner, perSecond)
	return true
}

func (a *autoplay) setSpeed(owner live.Follower, perSecond int) {
	a.owner = owner
	a.ticker.Reset(time.Second / time.Duration(perSecond))
	a.table.Broadcast.Follow(a, live.Role{Autoplay: perSecond})
}

// Stop ends a table's autoplay, if any. One on this server begins no further move.
// One on another server stops when the request reaches it.
func (as *Autoplays) Stop(table *live.Table) {
	if view := table.View(); view.Autoplay > 0 {
		if as.StopHere(view.ID); table.View().Autoplay > 0 {
			as.hub.StopAutoplayElsewhere(view.ID)
		}
	}
}

// StopHere ends a player's autoplay if it runs on this server.
func (as *Autoplays) StopHere(playerID int64) {
	as.mu.Lock()
	defer as.mu.Unlock()
	as.end(playerID, as.running[playerID])
}

// Leave ends a player's autoplay if that follower has last set its speed.
func (as *Autoplays) Leave(playerID int64, f live.Follower) {
	as.mu.Lock()
	defer as.mu.Unlock()
	if a := as.running[playerID]; a != nil && a.owner == f {
		as.end(playerID, a)
	}
}

// end stops a, if it is still the player's autoplay. The caller holds mu.
func (as *Autoplays) end(playerID int64, a *autoplay) {
	if a == nil || as.running[playerID] != a {
		return
	}
	delete(as.running, playerID)
	a.stop()
	a.ticker.Stop()
	a.table.Broadcast.Leave(a)
}

// play moves until the game ends, or someone else has moved. It returns only errors that should be logged.
func (a *autoplay) play(ctx context.Context, reservation coaching.Reservation, takingOver bool) error {
	began := time.Now()
	for g := a.table.View().Game; g.ID == a.gameID && !g.OutOfMoves(); {
		switch err := a.move(ctx, reservation, &g); {
		case err == nil:
		case errors.Is(err, errGameChanged) && takingOver && time.Since(began) < takeoverTime:
			g = a.table.View().Game
		case errors.Is(err, errGameChanged), errors.Is(err, coaching.ErrBusy), errors.Is(err, store.ErrNotFound):
			return nil
		default:
			return err
		}
	}
	return nil
}

// move makes the next move after g when it is due, and updates g.
func (a *autoplay) move(ctx context.Context, reservation coaching.Reservation, g *play.Game) error {
	best, err := reservation.Best(ctx, g.State())
	if err != nil {
		return err
	}
	due := a.ticker.C
	if g.State().Status() == game.Won {
		due = time.After(winPause)
	}
	select {
	case <-due:
	case <-ctx.Done():
		return ctx.Err()
	}
	before := *g
	return a.table.Edit(ctx, live.Actor{}, func(current *play.Game, now play.Time) error {
		if !current.SamePosition(&before) {
			return errGameChanged
		}
		current.KeptGoing = current.State().Continue().KeepGoing
		err := current.Move(best, now)
		*g = *current
		return err
	})
}
