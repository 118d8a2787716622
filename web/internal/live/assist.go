package live

import (
	"context"
	"errors"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/web/internal/coaching"
	"live2048/web/internal/store"
)

// errMovedOn means that the game has changed while the coach was thinking.
var errMovedOn = errors.New("the game has moved on")

// Hint asks the coach, outside the game's turn. It marks the game as assisted
// before it returns the advice, and not at all if there is none.
func (t *Table) Hint(ctx context.Context, by Actor, pool *coaching.Pool) (coach.Advice, error) {
	for range 3 { // another tab may move meanwhile
		asked := &t.View().Game
		if err := mayAssist(asked); err != nil {
			return coach.Advice{}, err
		}
		advice, err := pool.Hint(ctx, asked.State())
		if err == nil {
			err = t.markAssisted(ctx, by, asked)
		}
		if !errors.Is(err, errMovedOn) {
			return advice, err
		}
	}
	return coach.Advice{}, coaching.ErrBusy
}

// mayAssist tells why the coach has nothing to say in a game, if so.
func mayAssist(g *store.Game) error {
	if g.Contest != "" {
		return ErrUnaided
	}
	switch g.State().Status() {
	case game.Won:
		return game.ErrWon
	case game.Over:
		return game.ErrOver
	default:
		return nil
	}
}

func (t *Table) markAssisted(ctx context.Context, by Actor, asked *store.Game) error {
	if asked.Assisted && samePosition(asked, &t.View().Game) {
		return nil
	}
	return t.play(ctx, by, func(g *store.Game) error {
		if !samePosition(g, asked) {
			return errMovedOn
		}
		g.Assisted = true
		return nil
	})
}

func samePosition(a, b *store.Game) bool {
	return a.ID == b.ID && a.Leg.End().Moves == b.Leg.End().Moves && a.Leg.End().Board == b.Leg.End().Board
}

// winPause is how long autoplay lets a win be seen before it keeps going.
const winPause = 2500 * time.Millisecond

// An autoplay is the coach playing a table's game.
type autoplay struct {
	perSecond int
	by        Follower // who started it
	stop      context.CancelFunc
}

// Autoplay has the coach make some moves a second, until the game ends, anyone
// else changes it, or the follower who asked leaves.
func (t *Table) Autoplay(ctx context.Context, by Actor, pool *coaching.Pool, perSecond int) error {
	t.StopAutoplay(by.Follower)
	g := &t.View().Game
	if err := mayAssist(g); err != nil {
		return err
	}
	lesson, err := pool.Enrol()
	if err != nil {
		return err
	}
	if err := t.markAssisted(ctx, by, g); err != nil {
		lesson.End()
		if errors.Is(err, errMovedOn) {
			return nil // that move has taken over already
		}
		return err
	}

	ctx, stop := context.WithCancel(context.WithoutCancel(ctx))
	own := &autoplay{perSecond: perSecond, by: by.Follower, stop: stop}
	t.swapAutoplay(by.Follower, own, func(*autoplay) bool { return true })
	go func() {
		defer lesson.End()
		defer t.swapAutoplay(nil, nil, func(current *autoplay) bool { return current == own })
		defer func() {
			if cause := recover(); cause != nil { // it ends this autoplay alone
				t.hub.OnPanic(cause)
			}
		}()
		t.playOn(ctx, lesson, *g, time.Second/time.Duration(perSecond))
	}()
	return nil
}

// StopAutoplay ends the table's autoplay, if any. No move of it follows, unless
// it runs on another server, which has yet to hear.
func (t *Table) StopAutoplay(by Follower) {
	if t.View().Autoplay == 0 {
		return
	}
	t.stopOwnAutoplay(by)
	if t.hub.peers != nil && t.View().Autoplay > 0 {
		t.hub.peers.StopAutoplay(t.playerID)
	}
}

func (t *Table) stopOwnAutoplay(by Follower) {
	if t.View() != nil {
		t.swapAutoplay(by, nil, func(*autoplay) bool { return true })
	}
}

// swapAutoplay puts next in the place of the current autoplay, unless replaces keeps that.
func (t *Table) swapAutoplay(by Follower, next *autoplay, replaces func(current *autoplay) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.autoplay != nil {
		if !replaces(t.autoplay) {
			return
		}
		t.autoplay.stop()
	}
	t.autoplay = next
	t.presenceChanged()
	t.recount(by)
}

// playOn plays from where it has last left the game, until something fails.
func (t *Table) playOn(ctx context.Context, lesson coaching.Lesson, left store.Game, interval time.Duration) {
	ticker := time.NewTicker(interval)
	defer ticker.Stop()
	for !left.Finished() {
		advice, err := lesson.Advise(ctx, left.State())
		if err != nil {
			return
		}
		due := ticker.C
		if left.State().Status() == game.Won {
			due = time.After(winPause)
		}
		select {
		case <-due:
		case <-ctx.Done():
			return
		}
		var next store.Game
		err = t.play(ctx, Actor{}, func(g *store.Game) error {
			if ctx.Err() != nil || !samePosition(g, &left) {
				return errMovedOn
			}
			g.KeptGoing = g.State().Continue().KeepGoing
			err := playMove(g, advice.Best)
			next = *g
			return err
		})
		if err != nil {
			return
		}
		left = next
	}
}
