package feed

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"live2048/game"
	"live2048/web/internal/fault"
	"live2048/web/internal/live"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	// LobbySize is the number of games in the lobby.
	LobbySize  = 12
	lobbyEvery = 500 * time.Millisecond
	// idleAfter is how long after its last move a game counts as being played.
	idleAfter = 3 * time.Minute
	// candidateLife is how long the lobby shows the players of a server that has crashed.
	candidateLife = 12 * time.Second
	// The TV keeps showing a game for a moment after it ends, and for some time before a better one takes over.
	tvAfterEnd, tvMinimum = 4 * time.Second, 15 * time.Second
)

// Lobbies is the feed of the lobby. Its one key is "".
type Lobbies struct {
	*Feeds[Lobby]

	hub   *live.Hub
	store *store.Store
	now   func() play.Time

	candidates candidates
	exhibition exhibition
}

// NewLobbies returns the lobby's feed, which the caller must Run.
func NewLobbies(hub *live.Hub, s *store.Store, now func() play.Time, faults *fault.Log) *Lobbies {
	l := &Lobbies{hub: hub, store: s, now: now}
	l.Feeds = newFeeds(faults, (*Lobby).interval, l.readLobby)
	return l
}

// Run proposes this server's players for the lobbies of all servers, until ctx ends.
func (l *Lobbies) Run(ctx context.Context) {
	l.faults.Every(ctx, "propose players for the lobby", time.Second, l.proposeCandidates)
}

// A Lobby is the best of the listed games that are being played.
type Lobby struct {
	Games []store.Candidate
	TV    OnTV
	// Exhibition is the coach's game. It moves only while Games is empty.
	Exhibition *live.View
}

func (*Lobby) interval() time.Duration { return lobbyEvery }

// OnTV is the player whom the TV shows. It is zero if there is none.
type OnTV struct {
	PlayerID   int64
	PublicLink string

	since, missing play.Time
}

func isLive(g *play.Game, now play.Time) bool {
	return g.Sight(play.Public, now).Watch && g.Status(now) != game.Over && now.Sub(g.PlayedAt) < idleAfter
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

func (l *Lobbies) readLobby(ctx context.Context, _ string, last Lobby) (Lobby, error) {
	l.faults.Report("propose players for the lobby", l.proposeCandidates(ctx)) // other servers' players can still be shown
	all, err := l.store.Candidates(ctx)
	now := l.now()
	games := slices.DeleteFunc(all, func(c store.Candidate) bool { return !isLive(&c.Game, now) })
	slices.SortFunc(games, func(a, b store.Candidate) int { return bestFirst(&a.Game, &b.Game) })
	games = games[:min(len(games), LobbySize)]
	lobby := Lobby{Games: games, TV: last.TV.next(games, now), Exhibition: last.Exhibition}
	if len(games) == 0 || lobby.Exhibition == nil {
		lobby.Exhibition = l.exhibition.next(now)
	}
	return lobby, err
}

// next returns who is on the TV now.
func (tv OnTV) next(games []store.Candidate, now play.Time) OnTV {
	switch i := slices.IndexFunc(games, func(c store.Candidate) bool { return c.PublicLink == tv.PublicLink }); {
	case i == 0 || (i > 0 && tv.missing == 0 && now.Sub(tv.since) < tvMinimum):
		tv.missing = 0
		return tv
	case tv.PlayerID != 0 && i < 0 && tv.missing == 0:
		tv.missing = now
		return tv
	case tv.missing != 0 && now.Sub(tv.missing) < tvAfterEnd:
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
func (l *Lobbies) proposeCandidates(ctx context.Context) error {
	l.candidates.mu.Lock()
	defer l.candidates.mu.Unlock()
	now := l.now()
	best, before := l.bestPlayers(now), l.candidates.players
	if slices.Equal(best, before) && (len(best) == 0 || now < l.candidates.renewAt) {
		return nil
	}
	withdrawn := slices.DeleteFunc(slices.Clone(before), func(id int64) bool { return slices.Contains(best, id) })
	err := l.store.SetCandidates(ctx, best, withdrawn, now.Add(candidateLife))
	if err == nil {
		l.candidates.players, l.candidates.renewAt = best, now.Add(candidateLife/3)
	}
	return err
}

// bestPlayers returns, in the order of their ids, this server's best players, as many as fit into the lobby.
func (l *Lobbies) bestPlayers(now play.Time) []int64 {
	var best []*play.Game
	for _, view := range l.hub.Views() {
		if !view.Listed() || !view.Online || !isLive(&view.Game, now) {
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
