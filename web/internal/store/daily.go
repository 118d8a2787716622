package store

import (
	"context"
	"errors"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ErrAttempted means that a player has had their attempt at a daily challenge, and deleted it.
var ErrAttempted = errors.New("the one attempt is used up")

// TodaysDaily returns the daily challenge. Its seed is drawn when the first player asks.
func (s *Store) TodaysDaily(ctx context.Context) (contest.Contest, error) {
	today := contest.Daily(s.now(), s.NewSeed())
	if stored, err := s.Daily(ctx, today.Key); !errors.Is(err, ErrNotFound) {
		return stored, err
	}
	err := s.db.Write(ctx, "make the daily challenge", func(t *db.Tx) error { return s.insertContest(t, &contest.Race{Contest: today}) })
	if err != nil {
		return contest.Contest{}, err
	}
	return s.Daily(ctx, today.Key)
}

// Daily returns a day's challenge, if anyone has asked for it.
func (s *Store) Daily(ctx context.Context, day string) (contest.Contest, error) {
	stored, err := db.One(s.db.Read(ctx, "load the daily challenge"), scanContest, contestQuery, day)
	return stored.Contest, err
}

// DaysPlayed returns in order the days on which a player has moved in the daily challenge, even if they have deleted the game.
func (s *Store) DaysPlayed(ctx context.Context, playerID int64) ([]string, error) {
	return db.All(s.db.Read(ctx, "list a player's dailies"), db.Value[string], `
		SELECT attempt.contest FROM daily_attempts AS attempt LEFT JOIN games ON games.id = attempt.game_id
		WHERE attempt.player_id = $1 AND NOT coalesce(untouched, FALSE) ORDER BY attempt.contest`, playerID)
}

// Attempt returns a player's game in a day's challenge, or fails with ErrNotFound or ErrAttempted.
func (s *Store) Attempt(ctx context.Context, day string, playerID int64) (play.Game, error) {
	id, err := db.One(s.db.Read(ctx, "find a daily attempt"), db.Value[int64],
		`SELECT coalesce(game_id, 0) FROM daily_attempts WHERE contest = $1 AND player_id = $2`, day, playerID)
	switch {
	case err != nil:
		return play.Game{}, err
	case id == 0:
		return play.Game{}, ErrAttempted
	}
	return s.GameByID(ctx, id)
}

// insertAttempt stores a game of the daily challenge as the player's one attempt, and returns its id.
func insertAttempt(t *db.Tx, playerID int64, g *play.Game) (int64, error) {
	id, err := insertGame(t, playerID, newKey(), g)
	if err != nil {
		return 0, err
	}
	return id, t.Exec(`INSERT INTO daily_attempts (contest, player_id, joined_at, game_id) VALUES ($1, $2, $3, $4)`,
		g.Contest, playerID, g.StartedAt, id)
}
