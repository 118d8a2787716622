package feed

import (
	"strconv"
	"sync"

	"live2048/game"
	"live2048/game/coach"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

// An exhibition is the game that the coach plays while nobody is live. It is stored nowhere,
// and moves only when the lobby is read, so it costs nothing while nobody looks.
type exhibition struct {
	mu    sync.Mutex
	view  *live.View
	games int // so far
}

// next returns the game, with one more move if that is due. A new game follows one that is over.
func (e *exhibition) next(now play.Time) *live.View {
	const moveEvery = lobbyEvery * 4 / 5 // so that each read of the lobby's feed brings a move
	e.mu.Lock()
	defer e.mu.Unlock()
	var g play.Game
	if e.view != nil {
		g = e.view.Game
	}
	switch sinceMove := now.Sub(g.PlayedAt); {
	case e.view == nil || (g.OutOfMoves() && sinceMove >= tvAfterEnd):
		e.games++
		g = play.Setup{Rules: game.Standard, Size: game.Size{Rows: 4, Cols: 4}}.Begin(game.NewSeed(), now)
		// No stored game has an id below 1.
		g.ID, g.Key, g.Origin, g.KeptGoing = -int64(e.games), "coach"+strconv.Itoa(e.games), play.Exhibition, true
	case g.OutOfMoves() || sinceMove < moveEvery:
		return e.view
	default:
		end := g.Leg.End()
		d, _ := coach.Quick(end.Rules, end.Board) // it has a move
		_ = g.Move(d, now)                        // which is open
	}
	e.view = &live.View{Player: store.Player{Game: g}}
	return e.view
}
