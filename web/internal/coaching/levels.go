package coaching

import (
	"context"
	"slices"
	"sync"
	"time"

	"live2048/game/coach/rival"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	// A player's level is the middle one of their last few games, among so many of their latest.
	levelGames, latestGames = 3, 20
	// maxLevelMoves is the longest game that is read for that. Whoever lasts longer is an expert.
	maxLevelMoves = 5000
	// levelLife is how long a level is remembered, and maxLevels for how many players.
	levelLife, maxLevels = time.Minute, 10_000
)

// Levels tells which level each player is nearest to.
type Levels struct {
	store *store.Store
	now   func() play.Time

	mu    sync.Mutex
	known map[int64]knownLevel
}

type knownLevel struct {
	level rival.Level
	until play.Time
}

// NewLevels returns the levels of the players in s.
func NewLevels(s *store.Store, now func() play.Time) *Levels {
	return &Levels{store: s, now: now, known: map[int64]knownLevel{}}
}

// Of returns a player's level, by the 4x4 games that they have finished without help. Until there is one, it is Medium.
func (l *Levels) Of(ctx context.Context, playerID int64) (rival.Level, error) {
	l.mu.Lock()
	known := l.known[playerID]
	l.mu.Unlock()
	if l.now() < known.until {
		return known.level, nil
	}
	level, err := l.judge(ctx, playerID)
	if err != nil {
		return "", err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.known) >= maxLevels {
		clear(l.known)
	}
	l.known[playerID] = knownLevel{level, l.now().Add(levelLife)}
	return level, nil
}

func (l *Levels) judge(ctx context.Context, playerID int64) (rival.Level, error) {
	games, err := l.store.Games(ctx, store.Filter{Player: &store.Player{ID: playerID}, Size: "4x4"}, 0, latestGames)
	if err != nil {
		return "", err
	}
	games = slices.DeleteFunc(games, func(g play.Game) bool {
		return g.Damaged || !g.CountsFor().Bests || (!g.OutOfMoves() && g.Win.At == 0)
	})
	if len(games) == 0 {
		return rival.Medium, nil
	}
	var ranks []int
	for _, g := range games[:min(len(games), levelGames)] {
		level := rival.Expert
		if g.State().Moves <= maxLevelMoves {
			whole, err := l.store.Record(ctx, &g)
			if err != nil {
				return "", err
			}
			level = rival.Nearest(whole)
		}
		ranks = append(ranks, slices.Index(rival.Levels(), level))
	}
	slices.Sort(ranks)
	return rival.Levels()[ranks[len(ranks)/2]], nil
}
