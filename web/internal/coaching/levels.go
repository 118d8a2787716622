package coaching

import (
	"cmp"
	"context"
	"sync"
	"time"

	"live2048/game/coach/rival"
	"live2048/web/internal/learning"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

const (
	// A player's level is the middle one of their last few games.
	levelGames = 3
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
	results, err := l.store.Results(ctx, playerID, levelGames)
	if err != nil {
		return "", err
	}
	level := cmp.Or(learning.FormOf(results).Level, rival.Medium)
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.known) >= maxLevels {
		clear(l.known)
	}
	l.known[playerID] = knownLevel{level, l.now().Add(levelLife)}
	return level, nil
}
