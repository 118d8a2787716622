package store

import (
	"context"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// These are the lists by which people find a race again.

// A Round is a race without its entrants, with the time when it was made.
type Round struct {
	contest.Race
	MadeAt play.Time
}

const roundColumns = `key, series, round, rules, size, goal, length, starts_at, ending, challenge, created_at`

func scanRound(r db.Row) (round Round, err error) {
	var rules, size string
	var length int64
	err = r.Scan(&round.Key, &round.Series, &round.Round, &rules, &size, &round.Goal.Tile, &length, &round.StartsAt, &round.Ending, &round.Challenge, &round.MadeAt)
	if err != nil {
		return round, err
	}
	setup, err := parseSetup(rules, size)
	round.Rules, round.Size, round.Goal.Length = setup.Rules, setup.Size, time.Duration(length)*time.Millisecond
	return round, err
}

// Rounds returns some rounds of a series, from a given one back.
func (s *Store) Rounds(ctx context.Context, series string, last, most int) ([]Round, error) {
	return db.All(s.db.Read(ctx, "list rounds"), scanRound,
		`SELECT `+roundColumns+` FROM contests WHERE series = $1 AND round <= $2 ORDER BY round DESC LIMIT $3`, series, last, most)
}

// latestOf selects the latest round of each of some series, which must be named "own", the newest first.
const latestOf = `SELECT ` + roundColumns + ` FROM contests WHERE key IN (
	SELECT (SELECT key FROM contests WHERE series = own.series ORDER BY round DESC LIMIT 1) FROM own) ORDER BY created_at DESC`

// EventsOf returns the latest round of the latest events that a player hosts or is a member of.
func (s *Store) EventsOf(ctx context.Context, playerID int64, most int) ([]Round, error) {
	return db.All(s.db.Read(ctx, "list a player's events"), scanRound, `WITH own AS (
		SELECT series FROM contests WHERE key IN (
			SELECT key FROM events WHERE host_id = $1 UNION SELECT key FROM members JOIN events ON key = series WHERE player_id = $1)
		ORDER BY created_at DESC LIMIT $2) `+latestOf, playerID, most)
}

// RacesOf is EventsOf for the other series, and for tries at challenges.
func (s *Store) RacesOf(ctx context.Context, playerID int64, most int) ([]Round, error) {
	return db.All(s.db.Read(ctx, "list a player's races"), scanRound, `WITH own AS (
		SELECT series FROM members WHERE player_id = $1 AND NOT EXISTS (SELECT 1 FROM events WHERE key = series)
		ORDER BY joined_at DESC LIMIT $2) `+latestOf, playerID, most)
}

// A MadeChallenge is a challenge in its maker's list.
type MadeChallenge struct {
	Key   string
	Game  play.Game
	Score int64 // of its ghost, or 0 if undo may have changed the game since
}

// ChallengesOf returns those that a player has made of their latest games.
func (s *Store) ChallengesOf(ctx context.Context, playerID int64, most int) ([]MadeChallenge, error) {
	return db.All(s.db.Read(ctx, "list a player's challenges"), func(r db.Row) (c MadeChallenge, err error) {
		c.Game, err = s.scanGameAnd(r, &c.Key)
		if !c.Game.Assisted {
			c.Score = c.Game.State().Score
		}
		return c, err
	}, `SELECT `+gameColumns+`, (SELECT key FROM challenges WHERE game_id = games.id) FROM games
		WHERE player_id = $1 AND EXISTS (SELECT 1 FROM challenges WHERE game_id = games.id) ORDER BY id DESC LIMIT $2`, playerID, most)
}
