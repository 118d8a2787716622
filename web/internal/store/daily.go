package store

import (
	"context"
	"errors"

	"live2048/game"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ErrAttempted means that a player has had their attempt at a daily challenge, and deleted it.
var ErrAttempted = errors.New("the one attempt is used up")

// TodaysChallenge returns the daily challenge. Its seed is drawn when the first player asks.
func (s *Store) TodaysChallenge(ctx context.Context) (contest.Contest, error) {
	today := contest.Daily(s.now(), game.NewSeed())
	load := func() (contest.Contest, error) {
		stored, err := db.One(s.db.Read(ctx, "load the daily challenge"), scanContest, contestQuery, today.Key)
		return stored.Contest, err
	}
	if stored, err := load(); !errors.Is(err, ErrNotFound) {
		return stored, err
	}
	if err := s.db.Write(ctx, "make the daily challenge", func(t *db.Tx) error { return s.insertContest(t, &today) }); err != nil {
		return contest.Contest{}, err
	}
	return load()
}

// Attempt returns a player's game in a day's challenge, or fails with ErrNotFound or ErrAttempted.
func (s *Store) Attempt(ctx context.Context, day string, playerID int64) (play.Game, error) {
	id, err := db.One(s.db.Read(ctx, "find a daily attempt"), db.Value[int64],
		`SELECT coalesce(game_id, 0) FROM entries WHERE contest = $1 AND player_id = $2`, day, playerID)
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
	return id, t.Exec(`INSERT INTO entries (contest, player_id, place, joined_at, game_id, quit) VALUES ($1, $2, 0, $3, $4, FALSE)`,
		g.Contest, playerID, g.StartedAt, id)
}
