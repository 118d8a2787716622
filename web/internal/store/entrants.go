package store

import (
	"cmp"
	"slices"

	"live2048/game/coach/rival"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// In the table entries, the column place holds an entrant's ticket, and is 0 for a daily attempt.

// ofGame stands in the column ghost where the coach's ghost has its level.
const ofGame = "game"

func levelOf(ghost string) rival.Level {
	if ghost == ofGame {
		return ""
	}
	return rival.Level(ghost)
}

// loadEntrants reads them with their games. A ghost has no tape yet.
func (s *Store) loadEntrants(from db.Source, race *contest.Race, lock func(query string) string) (err error) {
	var gameIDs []int64 // by lane
	race.Entrants, err = db.All(from, func(r db.Row) (e contest.Entrant, err error) {
		var ghost string
		gameIDs = append(gameIDs, 0)
		err = r.Scan(&gameIDs[len(gameIDs)-1], &e.Ticket, &e.PlayerID, &e.RacerID, &e.Duplicate, &ghost, &e.Name, &e.JoinedAt,
			&e.Left, &e.LeftAt, &e.Result.Place, &e.Result.Score)
		if ghost != "" {
			e.Ghost = &contest.Ghost{Level: levelOf(ghost)}
		}
		return e, err
	}, `SELECT coalesce(game_id, 0), place, coalesce(player_id, 0), racer_id, duplicate, ghost, racer_name, joined_at,
			quit, quit_at, final_place, final_score
		FROM entries WHERE contest = $1 AND place > 0 ORDER BY place`, race.Key)
	if err != nil || race.Phase() == contest.Waiting {
		// During a rolling upgrade, a server of an earlier version deletes a player without freeing their lane.
		race.Entrants = slices.DeleteFunc(race.Entrants, func(e contest.Entrant) bool { return e.PlayerID == 0 && e.Ghost == nil })
		return err
	}
	games, err := db.All(from, s.scanGame,
		lock(`SELECT `+gameColumns+` FROM games WHERE id IN (SELECT game_id FROM entries WHERE contest = $1) ORDER BY id`), race.Key)
	for i := range games {
		if lane := slices.Index(gameIDs, games[i].ID); lane >= 0 {
			race.Entrants[lane].Game = &games[i]
		}
	}
	return err
}

// saveEntrants stores those of a race's entrants who have come, gone or changed.
func saveEntrants(t *db.Tx, before, after *contest.Race) error {
	if before.Phase() == contest.Waiting { // see loadEntrants
		if err := t.Exec(`DELETE FROM entries WHERE contest = $1 AND player_id IS NULL AND ghost = ''`, after.Key); err != nil {
			return err
		}
	}
	var changed []int64 // the players whose own pages have something new to show
	for _, e := range before.Entrants {
		if after.LaneOfTicket(e.Ticket) >= 0 {
			continue
		}
		changed = append(changed, e.PlayerID)
		if err := t.Exec(`DELETE FROM entries WHERE contest = $1 AND place = $2 AND place > 0`, after.Key, e.Ticket); err != nil {
			return err
		}
	}
	for _, e := range after.Entrants {
		was := before.LaneOfTicket(e.Ticket)
		if was >= 0 && before.Phase() == after.Phase() && sameEntrant(before.Entrants[was], e) {
			continue
		}
		changed = append(changed, e.PlayerID)
		if err := saveEntrant(t, after.Key, &e, was < 0); err != nil {
			return err
		}
	}
	if changed = slices.DeleteFunc(slices.Sorted(slices.Values(changed)), func(id int64) bool { return id == 0 }); len(changed) == 0 {
		return nil
	}
	return outdate(t, changed...)
}

func sameEntrant(a, b contest.Entrant) bool {
	a.Game, b.Game = nil, nil // a game changes only with its entrant or the phase
	return a == b
}

func saveEntrant(t *db.Tx, raceKey string, e *contest.Entrant, isNew bool) error {
	name, ghost := e.Name, ""
	if e.Ghost != nil { // its maker's name stays with the challenge, and goes with it
		name, ghost = "", cmp.Or(string(e.Ghost.Level), ofGame)
	}
	gameID, err := saveRaceGame(t, e)
	if err != nil {
		return err
	}
	query := `
		UPDATE entries SET player_id = $3, game_id = $4, ghost = $5, racer_name = $6, joined_at = $7, quit = $8, quit_at = $9,
			final_place = $10, final_score = $11, racer_id = $12, duplicate = $13
		WHERE contest = $1 AND place = $2 AND place > 0`
	if isNew {
		query = `
			INSERT INTO entries (contest, place, player_id, game_id, ghost, racer_name, joined_at, quit, quit_at, final_place, final_score,
				racer_id, duplicate)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`
	}
	return t.Exec(query, raceKey, e.Ticket, nullIfZero(e.PlayerID), nullIfZero(gameID), ghost, name, e.JoinedAt, e.Left, e.LeftAt,
		e.Result.Place, e.Result.Score, e.RacerID, e.Duplicate)
}

// saveRaceGame stores a player's game, and returns its id, or 0 for none.
func saveRaceGame(t *db.Tx, e *contest.Entrant) (int64, error) {
	switch {
	case e.Game == nil || e.Ghost != nil:
		return 0, nil
	case e.Game.ID == 0:
		if err := keepPlayer(t, e.PlayerID); err != nil {
			return 0, err
		}
		return insertGame(t, e.PlayerID, newKey(), e.Game)
	default:
		return e.Game.ID, saveClosing(t, e.Game)
	}
}

// saveClosing stores when a contest's game closes, and whether it has become practice.
func saveClosing(t *db.Tx, g *play.Game) error {
	return t.Exec(`UPDATE games SET origin = $1, closes_at = $2, version = version + 1 WHERE id = $3`, g.Origin, g.ClosesAt, g.ID)
}
