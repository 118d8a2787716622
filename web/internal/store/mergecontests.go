package store

import (
	"errors"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// These move one player's part in races and daily challenges to another.
// Each takes on a step's worth, and reports whether there may be more.

func moveEvents(t *db.Tx, from, to int64) (more bool, err error) {
	moved, err := db.All(t, db.Value[int], `
		UPDATE contests SET event_host = $1 WHERE key IN (SELECT key FROM contests WHERE event_host = $2 ORDER BY created_at DESC LIMIT $3)
		RETURNING 1`, to, from, rowsPerStep)
	return len(moved) == rowsPerStep, err
}

// moveSeats moves the latest events, and the latest seats in races that have not started. The player keeps the rest.
func (s *Store) moveSeats(t *db.Tx, from, to int64) error {
	if _, err := moveEvents(t, from, to); err != nil {
		return err
	}
	keys, err := db.All(t, db.Value[string], `SELECT key `+fromOpenRaces+` AND starts_at = 0 ORDER BY joined_at DESC LIMIT $2`, from, mergedPerStep)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = s.changeRace(t, keys[i], func(race *contest.Race, now play.Time) error {
			if race.Phase() != contest.Waiting {
				return contest.ErrStarted // just now, on another server
			}
			return mergeInRace(t, race, from, to, now)
		})
		if err == nil {
			err = t.Exec(`UPDATE entries SET player_id = $1 WHERE contest = $2 AND player_id = $3`, to, keys[i], from)
		} else if errors.Is(err, contest.ErrStarted) {
			err = nil
		}
	}
	if err != nil || len(keys) == 0 {
		return err
	}
	return outdate(t, to)
}

func (s *Store) moveRemovals(t *db.Tx, from, to int64) (more bool, err error) {
	series, err := db.All(t, db.Value[string], `
		DELETE FROM removals WHERE player_id = $1 AND series IN (SELECT series FROM removals WHERE player_id = $1 LIMIT $2) RETURNING series`,
		from, racesPerStep)
	for i := 0; i < len(series) && err == nil; i++ {
		err = s.inheritRemoval(t, series[i], from, to)
	}
	return len(series) == racesPerStep, err
}

func (s *Store) inheritRemoval(t *db.Tx, series string, from, to int64) error {
	first, err := s.loadRace(t, series, t.Locking)
	if err != nil || !first.RemovalFollows(to) {
		return err
	}
	if err := t.Exec(addRemoval, series, to); err != nil {
		return err
	}
	open, err := db.All(t, db.Value[string], `SELECT key FROM contests WHERE key IN (`+roundsOf+`) AND ending = ''`, series)
	for i := 0; i < len(open) && err == nil; i++ {
		err = s.mergeRace(t, open[i], from, to)
	}
	return err
}

// moveEntries moves the latest, with their games.
func (s *Store) moveEntries(t *db.Tx, from, to int64) (more bool, err error) {
	type entry struct {
		contest string
		isRace  bool
		rows    int // that a merge reads
	}
	entries, err := db.All(t, func(r db.Row) (e entry, err error) {
		err = r.Scan(&e.contest, &e.isRace, &e.rows)
		return e, err
	}, `SELECT contest, place > 0, (SELECT count(*) FROM entries AS others WHERE others.contest = latest.contest AND others.place > 0)
		FROM (SELECT contest, place FROM entries WHERE player_id = $1 ORDER BY joined_at DESC LIMIT $2) AS latest`, from, mergedPerStep)
	room := rowsPerStep
	for _, e := range entries {
		if room <= 0 || err != nil {
			return true, err
		}
		if room -= e.rows; e.isRace {
			err = s.mergeRace(t, e.contest, from, to)
		} else {
			err = s.mergeDaily(t, e.contest, from, to)
		}
		if err == nil {
			err = s.moveEntry(t, e.contest, from, to)
		}
	}
	return len(entries) == mergedPerStep, err
}

// moveEntry moves what is left of a player in a contest, once the clashes are settled.
// If the other player's current game has just become practice, they go on with the one that stands.
func (s *Store) moveEntry(t *db.Tx, key string, from, to int64) error {
	games, err := db.All(t, s.scanGame, `SELECT `+gameColumns+` FROM games WHERE id IN (
		SELECT game_id FROM entries WHERE contest = $1 AND player_id = $2)`, key, from)
	for i := 0; i < len(games) && err == nil; i++ {
		if err = s.moveGame(t, &games[i], to); err == nil && games[i].Origin != play.Practice {
			err = takeOverContest(t, to, &games[i])
		}
	}
	if err != nil {
		return err
	}
	return t.Exec(`UPDATE entries SET player_id = $1 WHERE contest = $2 AND player_id = $3`, to, key, from)
}

// takeOverContest makes a game current in place of another of the same contest, if that one is current.
func takeOverContest(t *db.Tx, playerID int64, g *play.Game) error {
	currentID, err := db.One(t, db.Value[int64], `SELECT id FROM games WHERE id = (SELECT game_id FROM players WHERE id = $1) AND contest = $2`,
		playerID, g.Contest)
	if err == nil {
		err = indexGame(t, currentID)
	}
	if err != nil {
		return unlessMissing(err)
	}
	return t.Exec(`UPDATE players SET game_id = $1 WHERE id = $2`, g.ID, playerID)
}

func (s *Store) mergeRace(t *db.Tx, key string, from, to int64) error {
	return s.changeRace(t, key, func(race *contest.Race, now play.Time) error { return mergeInRace(t, race, from, to, now) })
}

func mergeInRace(t *db.Tx, race *contest.Race, from, to int64, now play.Time) error {
	one, oneErr := loadNewcomer(t, race, from)
	other, otherErr := loadNewcomer(t, race, to)
	race.Merge(one, other, now)
	return errors.Join(oneErr, otherErr)
}

// mergeDaily leaves one attempt at a day's challenge to two players. The other becomes practice.
func (s *Store) mergeDaily(t *db.Tx, day string, from, to int64) error {
	second, err := s.loadAttempt(t, day, to)
	if err != nil {
		return unlessMissing(err)
	}
	first, err := s.loadAttempt(t, day, from)
	if err != nil {
		return err
	}
	if second.Precedes(&first) {
		second = first
	}
	if err := t.Exec(`DELETE FROM entries WHERE contest = $1 AND player_id = $2`, day, second.PlayerID); err != nil || second.Game == nil {
		return err
	}
	second.Game.BecomePractice(s.now())
	if err := saveClosing(t, second.Game); err != nil {
		return err
	}
	return replaceEntries(t, second.Game, nil)
}

func (s *Store) loadAttempt(t *db.Tx, day string, playerID int64) (contest.Entrant, error) {
	var gameID int64
	attempt, err := db.One(t, func(r db.Row) (contest.Entrant, error) {
		e := contest.Entrant{PlayerID: playerID}
		err := r.Scan(&e.JoinedAt, &gameID)
		return e, err
	}, `SELECT joined_at, coalesce(game_id, 0) FROM entries WHERE contest = $1 AND player_id = $2`, day, playerID)
	if err != nil || gameID == 0 {
		return attempt, err
	}
	g, err := db.One(t, s.scanGame, `SELECT `+gameColumns+` FROM games WHERE id = $1`, gameID)
	attempt.Game = &g
	return attempt, err
}
