package store

import (
	"slices"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

const contestQuery = `SELECT key, origin, seed, rules, size, goal, length, starts_at, ends_at, ending, rematch FROM contests WHERE key = $1`

// scanContest reads a race without its entrants, or a daily challenge.
func scanContest(r db.Row) (c contest.Race, err error) {
	var seed []byte
	var rules, size string
	var length int64
	err = r.Scan(&c.Key, &c.Origin, &seed, &rules, &size, &c.Goal.Tile, &length, &c.StartsAt, &c.EndsAt, &c.Ending, &c.Rematch)
	if err != nil {
		return c, err
	}
	copy(c.Seed[:], seed)
	setup, err := parseSetup(rules, size)
	c.Rules, c.Size, c.Goal.Length = setup.Rules, setup.Size, time.Duration(length)*time.Millisecond
	return c, err
}

// insertContest stores a contest, unless its key is taken.
func (s *Store) insertContest(t *db.Tx, c *contest.Contest) error {
	return t.Exec(`
		INSERT INTO contests (key, origin, seed, rules, size, goal, length, created_at, starts_at, ends_at, rematch)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, '') ON CONFLICT (key) DO NOTHING`,
		c.Key, c.Origin, c.Seed[:], c.Rules.String(), c.Size.String(), int64(c.Goal.Tile), c.Goal.Length.Milliseconds(),
		s.now(), c.StartsAt, c.EndsAt)
}

// loadRace reads a race whole. It passes the queries for its row and its games through lock.
func (s *Store) loadRace(from db.Source, key string, lock func(query string) string) (contest.Race, error) {
	race, err := db.One(from, scanContest, lock(contestQuery+` AND origin = 'race'`), key)
	if err != nil {
		return race, err
	}
	var gameIDs []int64 // by lane
	race.Entrants, err = db.All(from, func(r db.Row) (e contest.Entrant, err error) {
		gameIDs = append(gameIDs, 0)
		err = r.Scan(&gameIDs[len(gameIDs)-1], &e.PlayerID, &e.Name, &e.JoinedAt, &e.Left, &e.LeftAt, &e.Result.Place, &e.Result.Score)
		return e, err
	}, `SELECT coalesce(game_id, 0), coalesce(player_id, 0), racer_name, joined_at, quit, quit_at, final_place, final_score FROM entries
		WHERE contest = $1 ORDER BY place`, key)
	if err != nil || race.Phase() == contest.Waiting {
		// During a rolling upgrade, a server of an earlier version deletes a player without freeing their lane.
		race.Entrants = slices.DeleteFunc(race.Entrants, func(e contest.Entrant) bool { return e.PlayerID == 0 })
		return race, err
	}
	games, err := db.All(from, s.scanGame,
		lock(`SELECT `+gameColumns+` FROM games WHERE id IN (SELECT game_id FROM entries WHERE contest = $1) ORDER BY id`), key)
	for i := range games {
		if lane := slices.Index(gameIDs, games[i].ID); lane >= 0 {
			race.Entrants[lane].Game = &games[i]
		}
	}
	return race, err
}

// changeRace applies a rule to a race, and stores what that has changed. Until
// the commit, no other server changes the race or moves in it.
func (s *Store) changeRace(t *db.Tx, key string, rule func(*contest.Race, play.Time) error) error {
	before, err := s.loadRace(t, key, t.Locking)
	if err != nil {
		return err
	}
	after := before.Clone()
	if err := rule(&after, s.now()); err != nil {
		return err
	}
	dueAt, _ := after.Deadline()
	err = t.Exec(`UPDATE contests SET starts_at = $1, ends_at = $2, ending = $3, rematch = $4, due_at = $5 WHERE key = $6`,
		after.StartsAt, after.EndsAt, after.Ending, after.Rematch, dueAt, key)
	if err != nil {
		return err
	}
	return saveEntrants(t, &before, &after)
}

// saveEntrants stores the entrants of a race anew, if any has changed.
func saveEntrants(t *db.Tx, before, after *contest.Race) error {
	var changed []int64 // the players whose own pages have something new to show
	for _, e := range slices.Concat(before.Entrants, after.Entrants) {
		was, is := before.Lane(e.PlayerID), after.Lane(e.PlayerID)
		if was < 0 || is < 0 || before.Phase() != after.Phase() || !sameEntrant(before.Entrants[was], after.Entrants[is]) {
			changed = append(changed, e.PlayerID)
		}
	}
	changed = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(changed))), func(id int64) bool { return id == 0 })
	if len(changed) == 0 && before.Phase() == after.Phase() {
		return nil
	}
	if err := t.Exec(`DELETE FROM entries WHERE contest = $1`, after.Key); err != nil {
		return err
	}
	for lane, e := range after.Entrants {
		gameID, err := saveRaceGame(t, e, slices.Contains(changed, e.PlayerID))
		if err == nil {
			err = t.Exec(`
				INSERT INTO entries (contest, place, player_id, game_id, racer_name, joined_at, quit, quit_at, final_place, final_score)
				VALUES ($1, $2, nullif($3, CAST(0 AS BIGINT)), nullif($4, CAST(0 AS BIGINT)), $5, $6, $7, $8, $9, $10)`,
				after.Key, lane+1, e.PlayerID, gameID, e.Name, e.JoinedAt, e.Left, e.LeftAt, e.Result.Place, e.Result.Score)
		}
		if err != nil {
			return err
		}
	}
	return outdate(t, changed...)
}

func sameEntrant(a, b contest.Entrant) bool {
	a.Game, b.Game = nil, nil // a game changes only with its entrant or the phase
	return a == b
}

// saveRaceGame stores an entrant's game if it is new or has changed, and returns its id, or 0 for none.
func saveRaceGame(t *db.Tx, e contest.Entrant, changed bool) (int64, error) {
	switch {
	case e.Game == nil:
		return 0, nil
	case e.Game.ID == 0:
		if err := keepPlayer(t, e.PlayerID); err != nil {
			return 0, err
		}
		return insertGame(t, e.PlayerID, newKey(), e.Game)
	case changed:
		return e.Game.ID, t.Exec(`UPDATE games SET closes_at = $1, version = version + 1 WHERE id = $2`, e.Game.ClosesAt, e.Game.ID)
	default:
		return e.Game.ID, nil
	}
}
