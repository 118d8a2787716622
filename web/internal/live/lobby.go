package live

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	// LobbySize is the number of games in the lobby.
	LobbySize  = 12
	lobbyEvery = 500 * time.Millisecond
	// restAfter is how long a game may lie still and count as being played.
	restAfter = 3 * time.Minute
	// candidateLife is how long the lobby shows the players of a server that has died.
	candidateLife = 12 * time.Second
	// The TV lingers on a game that has ended, and gives each some time before a better one takes over.
	tvLinger, tvTurn = 4 * time.Second, 15 * time.Second
)

// A Lobby is the best of the listed games that are being played.
type Lobby struct {
	Games []store.Candidate
	TV    OnTV
	// Exhibition is the coach's game. It moves only while Games is empty.
	Exhibition *View
}

func (*Lobby) pace() time.Duration { return lobbyEvery }

// OnTV is the player whom the TV shows. It is zero if there is none.
type OnTV struct {
	PlayerID   int64
	PublicLink string

	since, missing play.Time
}

func isLive(g *play.Game, now play.Time) bool {
	return g.Sight(play.Public, now).Watch && g.Status(now) != game.Over && now.Sub(g.PlayedAt) < restAfter
}

// bestFirst orders the games of the lobby.
func bestFirst(a, b *play.Game) int {
	if counts := a.CountsFor().Lobby; counts != b.CountsFor().Lobby {
		if counts {
			return -1
		}
		return 1
	}
	return cmp.Or(cmp.Compare(b.Leg.End().Score, a.Leg.End().Score), cmp.Compare(a.PlayerID, b.PlayerID))
}

func (h *Hub) readLobby(ctx context.Context, _ string, last Lobby) (Lobby, error) {
	h.faults.Report("propose players for the lobby", h.proposeCandidates(ctx)) // the others' can be shown all the same
	all, err := h.store.Candidates(ctx)
	now := h.now()
	games := slices.DeleteFunc(all, func(c store.Candidate) bool { return !isLive(&c.Game, now) })
	slices.SortFunc(games, func(a, b store.Candidate) int { return bestFirst(&a.Game, &b.Game) })
	games = games[:min(len(games), LobbySize)]
	lobby := Lobby{Games: games, TV: last.TV.next(games, now), Exhibition: last.Exhibition}
	if len(games) == 0 || lobby.Exhibition == nil {
		lobby.Exhibition = h.exhibition.next(now)
	}
	return lobby, err
}

// next returns who is on the TV now.
func (tv OnTV) next(games []store.Candidate, now play.Time) OnTV {
	switch i := slices.IndexFunc(games, func(c store.Candidate) bool { return c.PublicLink == tv.PublicLink }); {
	case i == 0 || (i > 0 && tv.missing == 0 && now.Sub(tv.since) < tvTurn):
		tv.missing = 0
		return tv
	case tv.PlayerID != 0 && i < 0 && tv.missing == 0:
		tv.missing = now
		return tv
	case tv.missing != 0 && now.Sub(tv.missing) < tvLinger:
		return tv
	case len(games) == 0:
		return OnTV{}
	}
	return OnTV{PlayerID: games[0].Game.PlayerID, PublicLink: games[0].PublicLink, since: now}
}

// candidates are the players whom this server has proposed for the lobby.
type candidates struct {
	mu      sync.Mutex
	players []int64
	renewAt play.Time
}

// proposeCandidates stores this server's best live games, if they have changed or are about to expire.
func (h *Hub) proposeCandidates(ctx context.Context) error {
	h.candidates.mu.Lock()
	defer h.candidates.mu.Unlock()
	now := h.now()
	best, before := h.bestPlayers(now), h.candidates.players
	if slices.Equal(best, before) && (len(best) == 0 || now < h.candidates.renewAt) {
		return nil
	}
	withdrawn := slices.DeleteFunc(slices.Clone(before), func(id int64) bool { return slices.Contains(best, id) })
	err := h.store.SetCandidates(ctx, best, withdrawn, now.Add(candidateLife))
	if err == nil {
		h.candidates.players, h.candidates.renewAt = best, now.Add(candidateLife/3)
	}
	return err
}

// bestPlayers returns, in the order of their ids, the players whose games a lobby of this server's alone would show.
func (h *Hub) bestPlayers(now play.Time) []int64 {
	var best []*play.Game
	for _, t := range h.allTables() {
		view := t.View()
		if view == nil || !view.Listed() || !view.Online || !isLive(&view.Game, now) {
			continue
		}
		if i, _ := slices.BinarySearchFunc(best, &view.Game, bestFirst); i < LobbySize {
			best = slices.Insert(best[:min(len(best), LobbySize-1)], i, &view.Game)
		}
	}
	ids := make([]int64, len(best))
	for i, g := range best {
		ids[i] = g.PlayerID
	}
	slices.Sort(ids)
	return ids
}
