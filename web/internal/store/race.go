package store

import (
	"context"
	"errors"
	"slices"
)

// The bounds on a race's field.
const (
	MinRacers = 2
	MaxRacers = 8
)

// The refusals of a race.
var (
	ErrStarted error = refusal("the race has started")
	ErrFull    error = refusal("the race is full")
	ErrTooFew  error = refusal("the race has too few players")
)

// An Entrant is a player in a race.
type Entrant struct {
	PlayerID int64
	Name     string
	JoinedAt Time
	Quit     bool
	Game     *Game // nil before the start, and once it is deleted
}

// RaceByKey returns a race and its entrants, in the order in which they joined.
func (s *Store) RaceByKey(ctx context.Context, key string) (Contest, []Entrant, error) {
	race, err := scanContest(s.readers.row(ctx, contestQuery+` AND origin = 'race'`, key))
	if err != nil {
		return race, nil, err
	}
	entrants, err := collect(ctx, s.readers, func(r row) (e Entrant, err error) {
		err = r.Scan(&e.PlayerID, &e.Name, &e.JoinedAt, &e.Quit)
		return e, err
	}, `SELECT player_id, name, joined_at, quit FROM entries JOIN players ON players.id = player_id WHERE contest = $1 ORDER BY place`, key)
	if err != nil || race.StartsAt == 0 {
		return race, entrants, err
	}
	games, err := collect(ctx, s.readers, scanOnlyGame,
		`SELECT `+gameColumns+` FROM games WHERE id IN (SELECT game_id FROM entries WHERE contest = $1)`, key)
	for i := range entrants {
		for j := range games {
			if games[j].PlayerID == entrants[i].PlayerID {
				entrants[i].Game = &games[j]
			}
		}
	}
	return race, entrants, err
}

// CreateRace stores a race with the rules, size, goal and length of terms, and
// its host as the first entrant. It returns the race's key.
func (s *Store) CreateRace(terms Contest, hostID int64) (string, error) {
	race := terms.anotherRace()
	return race.Key, s.writer.do(func(t *tx) error {
		if err := t.insertContest(&race); err != nil {
			return err
		}
		return t.join(race.Key, hostID)
	})
}

func (c *Contest) anotherRace() Contest {
	return Contest{Key: newKey(), Origin: Race, Rules: c.Rules, Size: c.Size, Goal: c.Goal, Length: c.Length}
}

// Rematch returns the key of the race that follows one, making it if need be.
func (s *Store) Rematch(ctx context.Context, race *Contest) (string, error) {
	next := race.anotherRace()
	err := s.writer.do(func(t *tx) error {
		// One that never started has been cleared away by now, or soon will be.
		err := t.execOr(ErrStale, `
			UPDATE contests SET rematch = $1 WHERE key = $2 AND rematch = $3
				AND NOT EXISTS (SELECT 1 FROM contests AS next WHERE next.key = $3)`, next.Key, race.Key, race.Rematch)
		if err != nil {
			return err
		}
		return t.insertContest(&next)
	})
	if errors.Is(err, ErrStale) {
		next, err = scanContest(s.readers.row(ctx, contestQuery, race.Key))
		return next.Rematch, err
	}
	return next.Key, err
}

// JoinRace enters a player, unless they have entered. It may fail with ErrStarted or ErrFull.
func (s *Store) JoinRace(key string, playerID int64) error {
	return s.writer.do(func(t *tx) error { return t.join(key, playerID) })
}

// holdRace keeps other servers from a race's field until the commit, and
// reports whether the race is still waiting.
func (t *tx) holdRace(key string) (waiting bool, err error) {
	startsAt, err := t.number(`UPDATE contests SET goal = goal WHERE key = $1 RETURNING starts_at`, key)
	return startsAt == 0, err
}

func (t *tx) entrantIDs(key string) ([]int64, error) {
	return collect(t.ctx, t, scanOne[int64], `SELECT player_id FROM entries WHERE contest = $1`, key)
}

func (t *tx) join(key string, playerID int64) error {
	waiting, err := t.holdRace(key)
	if err != nil {
		return err
	}
	switch entrants, err := t.entrantIDs(key); {
	case err != nil || slices.Contains(entrants, playerID):
		return err
	case !waiting:
		return ErrStarted
	case len(entrants) >= MaxRacers:
		return ErrFull
	}
	return t.exec(`
		INSERT INTO entries (contest, player_id, place, joined_at, quit)
		SELECT key, players.id, (SELECT coalesce(max(place), 0) + 1 FROM entries WHERE contest = $1), CAST($3 AS BIGINT), FALSE
		FROM contests, players WHERE key = $1 AND players.id = $2`, key, playerID, Now())
}

// StartRace deals every entrant their game, which takes moves from a time on.
// It may fail with ErrStarted or ErrTooFew.
func (s *Store) StartRace(race Contest, at Time) error {
	race.StartsAt, race.EndsAt = at, at.Add(race.Length)
	return s.writer.do(func(t *tx) error {
		waiting, err := t.holdRace(race.Key)
		if err != nil {
			return err
		}
		entrants, err := t.entrantIDs(race.Key)
		switch {
		case err != nil:
			return err
		case !waiting:
			return ErrStarted
		case len(entrants) < MinRacers:
			return ErrTooFew
		}
		for _, playerID := range entrants {
			id, err := t.insertGame(playerID, new(race.NewGame()))
			if err == nil {
				err = t.exec(`UPDATE entries SET game_id = $1 WHERE contest = $2 AND player_id = $3`, id, race.Key, playerID)
			}
			if err != nil {
				return err
			}
		}
		return t.exec(`UPDATE contests SET starts_at = $1, ends_at = $2 WHERE key = $3`, race.StartsAt, race.EndsAt, race.Key)
	})
}

// QuitRace frees a player's place before the start. After it, it ends their
// game and puts them last, unless that game has run its course.
func (s *Store) QuitRace(key string, playerID int64) error {
	return s.writer.do(func(t *tx) error {
		switch waiting, err := t.holdRace(key); {
		case err != nil:
			return err
		case waiting:
			return t.exec(`DELETE FROM entries WHERE contest = $1 AND player_id = $2`, key, playerID)
		}
		ended, err := t.change(`
			UPDATE games SET closes_at = $3, version = version + 1 WHERE closes_at > $3 AND NOT finished
				AND id = (SELECT game_id FROM entries WHERE contest = $1 AND player_id = $2)`, key, playerID, Now())
		if err != nil || ended == 0 {
			return err
		}
		t.touched = append(t.touched, playerID)
		if err := t.exec(`UPDATE entries SET quit = TRUE WHERE contest = $1 AND player_id = $2`, key, playerID); err != nil {
			return err
		}
		return t.settleRace(key)
	})
}

// settleAtGoal holds the race only if g has made its goal, so that servers seldom wait for each other.
func (t *tx) settleAtGoal(g *Game) error {
	goal, err := t.number(`SELECT goal FROM contests WHERE key = $1`, g.Contest)
	if err != nil || goal == 0 || int64(g.Leg.End().Board.Top()) < goal {
		return err
	}
	return t.settleRace(g.Contest)
}

// settleRace ends a race, with all its games, if someone has made the goal,
// nobody can move, or only one has stayed.
func (t *tx) settleRace(key string) error {
	if _, err := t.holdRace(key); err != nil {
		return err
	}
	now := Now()
	decided, err := t.change(`
		UPDATE contests SET ends_at = $2 WHERE key = $1 AND ends_at > $2 AND (
			SELECT count(*) < 2 OR count(*) FILTER (WHERE NOT finished) = 0
				OR count(*) FILTER (WHERE contests.goal > 0 AND top >= contests.goal) > 0
			FROM entries JOIN games ON games.id = game_id WHERE entries.contest = $1 AND NOT quit)`, key, now)
	if err != nil || decided == 0 {
		return err
	}
	players, err := collect(t.ctx, t, scanOne[int64], `
		UPDATE games SET closes_at = $2, version = version + 1
		WHERE closes_at > $2 AND id IN (SELECT game_id FROM entries WHERE contest = $1) RETURNING player_id`, key, now)
	t.touched = append(t.touched, players...)
	return err
}
