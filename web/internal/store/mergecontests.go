package store

import (
	"errors"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// These move one player's part in races and daily challenges to another.
// Each does one step, and reports whether there may be more.

func moveEvents(t *db.Tx, from, to int64) (more bool, err error) {
	moved, err := db.All(t, db.Value[int], `
		UPDATE events SET host_id = $1 WHERE key IN (
			SELECT key FROM events JOIN contests USING (key) WHERE host_id = $2 ORDER BY created_at DESC LIMIT $3)
		RETURNING 1`, to, from, rowsPerStep)
	return len(moved) == rowsPerStep, err
}

// moveWaitingRaces moves a player's latest events, and their places in the latest races that have not started.
func (s *Store) moveWaitingRaces(t *db.Tx, from, to int64) error {
	if _, err := moveEvents(t, from, to); err != nil {
		return err
	}
	keys, err := db.All(t, db.Value[string], `SELECT key `+fromOpenRaces+` AND starts_at = 0 ORDER BY joined_at DESC LIMIT $2`, from, mergedPerStep)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = s.changeRace(t, keys[i], func(race *contest.Race, now play.Time) error {
			if race.Phase() != contest.Waiting {
				return contest.ErrStarted // just now, on another server
			}
			race.Merge(from, to, now)
			return nil
		})
		if err == nil {
			err = t.Exec(`UPDATE entrants SET player_id = $1 WHERE contest = $2 AND player_id = $3`, to, keys[i], from)
		} else if errors.Is(err, contest.ErrStarted) {
			err = nil
		}
	}
	if err != nil || len(keys) == 0 {
		return err
	}
	return bumpVersion(t, to)
}

// moveMembers moves a player's part in their latest series.
func (s *Store) moveMembers(t *db.Tx, from, to int64) (more bool, err error) {
	series, err := db.All(t, db.Value[string], `SELECT series FROM members WHERE player_id = $1 ORDER BY joined_at DESC LIMIT $2`, from, racesPerStep)
	for i := 0; i < len(series) && err == nil; i++ {
		err = s.changeSeries(t, series[i], mergeRule(from, to))
	}
	return len(series) == racesPerStep, err
}

// moveRaces moves a player's entrants in their latest races, with their games.
func (s *Store) moveRaces(t *db.Tx, from, to int64) (more bool, err error) {
	type race struct {
		key, series string
		entrants    int
	}
	races, err := db.All(t, func(r db.Row) (race race, err error) {
		err = r.Scan(&race.key, &race.series, &race.entrants)
		return race, err
	}, `SELECT contest, coalesce((SELECT series FROM contests WHERE key = latest.contest AND rematch <> ''), ''),
			(SELECT count(*) FROM entrants WHERE contest = latest.contest)
		FROM (SELECT contest FROM entrants WHERE player_id = $1 ORDER BY joined_at DESC LIMIT $2) AS latest`, from, mergedPerStep)
	rowsLeft := rowsPerStep
	for _, race := range races {
		if rowsLeft <= 0 || err != nil {
			return true, err
		}
		rowsLeft -= race.entrants
		if race.series != "" { // a later round must hear of it first, as members are merged only once
			err = s.changeSeries(t, race.series, mergeRule(from, to))
		}
		if err == nil {
			err = s.changeRace(t, race.key, mergeRule(from, to))
		}
		if err == nil {
			err = s.moveContestRows(t, "entrants", race.key, from, to)
		}
	}
	return len(races) == mergedPerStep, err
}

// moveAttempts moves a player's latest attempts at the daily challenge, with their games.
func (s *Store) moveAttempts(t *db.Tx, from, to int64) (more bool, err error) {
	days, err := db.All(t, db.Value[string], `SELECT contest FROM daily_attempts WHERE player_id = $1 ORDER BY contest DESC LIMIT $2`, from, mergedPerStep)
	for i := 0; i < len(days) && err == nil; i++ {
		if err = s.mergeDaily(t, days[i], from, to); err == nil {
			err = s.moveContestRows(t, "daily_attempts", days[i], from, to)
		}
	}
	return len(days) == mergedPerStep, err
}

// moveContestRows moves a player's rows for one contest in a table, with their games.
// If the other player's current game has just become practice, they go on with the game that counts.
func (s *Store) moveContestRows(t *db.Tx, table, key string, from, to int64) error {
	games, err := db.All(t, s.scanGame, `SELECT `+gameColumns+` FROM games WHERE id IN (
		SELECT game_id FROM `+table+` WHERE contest = $1 AND player_id = $2)`, key, from)
	for i := 0; i < len(games) && err == nil; i++ {
		if err = s.moveGame(t, &games[i], to); err == nil && games[i].Origin != play.Practice {
			err = replaceCurrentGame(t, to, &games[i])
		}
	}
	if err != nil {
		return err
	}
	return t.Exec(`UPDATE `+table+` SET player_id = $1 WHERE contest = $2 AND player_id = $3`, to, key, from)
}

// replaceCurrentGame makes a game current in place of another of the same contest, if that one is current.
func replaceCurrentGame(t *db.Tx, playerID int64, g *play.Game) error {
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

func mergeRule(from, to int64) RaceRule {
	return func(race *contest.Race, now play.Time) error {
		race.Merge(from, to, now)
		return nil
	}
}

// mergeDaily deletes the attempt that does not count, if both players have one on a day.
func (s *Store) mergeDaily(t *db.Tx, day string, from, to int64) error {
	one, err := s.loadAttempt(t, day, to)
	if err != nil {
		return unlessMissing(err)
	}
	other, err := s.loadAttempt(t, day, from)
	if err != nil {
		return err
	}
	duplicate := contest.MarkDuplicate(&one, &other, s.now())
	err = t.Exec(`DELETE FROM daily_attempts WHERE contest = $1 AND player_id = $2`, day, duplicate.PlayerID)
	if err != nil || duplicate.Game == nil {
		return err
	}
	if err := saveClosing(t, duplicate.Game); err != nil {
		return err
	}
	return s.replaceEntries(t, duplicate.Game, nil)
}

func (s *Store) loadAttempt(t *db.Tx, day string, playerID int64) (contest.Entrant, error) {
	var gameID int64
	attempt, err := db.One(t, func(r db.Row) (contest.Entrant, error) {
		e := contest.Entrant{PlayerID: playerID}
		err := r.Scan(&e.JoinedAt, &gameID)
		return e, err
	}, `SELECT joined_at, coalesce(game_id, 0) FROM daily_attempts WHERE contest = $1 AND player_id = $2`, day, playerID)
	if err != nil || gameID == 0 {
		return attempt, err
	}
	g, err := db.One(t, s.scanGame, `SELECT `+gameColumns+` FROM games WHERE id = $1`, gameID)
	attempt.Game = &g
	return attempt, err
}
