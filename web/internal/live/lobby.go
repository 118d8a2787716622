package live

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"live2048/game"
	"live2048/web/internal/store"
)

const (
	// LobbySize is the number of games in the lobby.
	LobbySize  = 12
	lobbyEvery = 500 * time.Millisecond
	// restAfter is how long a game may lie still and count as being played.
	restAfter = 3 * time.Minute
	// shortlistLife is how long the lobby shows the players of a server that has died.
	shortlistLife = 12 * time.Second
	// The TV lingers on a game that has ended, and gives each some time before a better one takes over.
	tvLinger, tvTurn = 4 * time.Second, 15 * time.Second
)

// A Lobby is the best of the listed games that are being played.
type Lobby struct {
	Games []store.Showing
	Star  Star
}

func (*Lobby) pace() time.Duration { return lobbyEvery }

// A Star is the player whom the TV shows. It is zero if there is none.
type Star struct {
	PlayerID int64
	Handle   string

	since, missing store.Time
}

func isOnShow(g *store.Game) bool {
	return g.Origin != store.Daily && g.Status() != game.Over && store.Now().Sub(g.PlayedAt) < restAfter
}

// byMerit puts the best game first. A typed position or the coach could buy any score, so those come last.
func byMerit(a, b *store.Game) int {
	aided := func(g *store.Game) int {
		if g.Origin == store.Practice || g.Assisted {
			return 1
		}
		return 0
	}
	return cmp.Or(aided(a)-aided(b), cmp.Compare(b.Leg.End().Score, a.Leg.End().Score), cmp.Compare(a.PlayerID, b.PlayerID))
}

func (h *Hub) readLobby(ctx context.Context, _ string, last Lobby) (Lobby, error) {
	h.putForward()
	listed, err := h.store.Shortlisted(ctx)
	games := slices.DeleteFunc(listed, func(s store.Showing) bool { return !isOnShow(&s.Game) })
	slices.SortFunc(games, func(a, b store.Showing) int { return byMerit(&a.Game, &b.Game) })
	games = games[:min(len(games), LobbySize)]
	return Lobby{Games: games, Star: last.Star.next(games, store.Now())}, err
}

// next returns who is on the TV now.
func (s Star) next(games []store.Showing, now store.Time) Star {
	switch place := slices.IndexFunc(games, func(g store.Showing) bool { return g.Handle == s.Handle }); {
	case place == 0 || (place > 0 && s.missing == 0 && now.Sub(s.since) < tvTurn):
		s.missing = 0
		return s
	case s.PlayerID != 0 && place < 0 && s.missing == 0:
		s.missing = now
		return s
	case s.missing != 0 && now.Sub(s.missing) < tvLinger:
		return s
	case len(games) == 0:
		return Star{}
	}
	return Star{PlayerID: games[0].Game.PlayerID, Handle: games[0].Handle, since: now}
}

// A shortlist is the players whom this server has put forward for the lobby.
type shortlist struct {
	mu      sync.Mutex
	players []int64
	renewAt store.Time
}

// putForward stores this server's best live games, if they are other ones or are about to lapse.
func (h *Hub) putForward() {
	h.shortlist.mu.Lock()
	defer h.shortlist.mu.Unlock()
	best, before := h.bestPlayers(), h.shortlist.players
	if slices.Equal(best, before) && (len(best) == 0 || store.Now() < h.shortlist.renewAt) {
		return
	}
	withdrawn := slices.DeleteFunc(slices.Clone(before), func(id int64) bool { return slices.Contains(best, id) })
	if h.store.Shortlist(best, withdrawn, store.Now().Add(shortlistLife)) == nil { // otherwise, next time
		h.shortlist.players, h.shortlist.renewAt = best, store.Now().Add(shortlistLife/3)
	}
}

// bestPlayers returns, in the order of their ids, the players whose games a lobby of this server's alone would show.
func (h *Hub) bestPlayers() []int64 {
	var best []*store.Game
	for _, t := range h.allTables() {
		view := t.View()
		if view == nil || !view.Listed() || !view.Online || !isOnShow(&view.Game) {
			continue
		}
		if place, _ := slices.BinarySearchFunc(best, &view.Game, byMerit); place < LobbySize {
			best = slices.Insert(best[:min(len(best), LobbySize-1)], place, &view.Game)
		}
	}
	ids := make([]int64, len(best))
	for i, g := range best {
		ids[i] = g.PlayerID
	}
	slices.Sort(ids)
	return ids
}
