package store

import (
	"slices"

	"live2048/game/coach/rival"
	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// loadEntrants reads a race's entrants with their games. loadGhost adds a ghost's tape.
func (s *Store) loadEntrants(from db.Source, race *contest.Race, lock func(query string) string) (err error) {
	var gameIDs []int64 // by lane
	race.Entrants, err = db.All(from, func(r db.Row) (e contest.Entrant, err error) {
		var isGhost bool
		var level rival.Level
		gameIDs = append(gameIDs, 0)
		err = r.Scan(&gameIDs[len(gameIDs)-1], &e.Ticket, &e.PlayerID, &e.Member, &e.Duplicate, &isGhost, &level, &e.JoinedAt,
			&e.Left, &e.Removed, &e.Stood, &e.LeftAt, &e.Result.Place, &e.Result.Score)
		if isGhost {
			e.Ghost = &contest.Ghost{Level: level}
		}
		return e, err
	}, `SELECT coalesce(game_id, 0), ticket, coalesce(player_id, 0), member, duplicate, is_ghost, coach_level, joined_at,
			quit, removed, stood, quit_at, final_place, final_score
		FROM entrants WHERE contest = $1 ORDER BY ticket`, race.Key)
	if err != nil || race.Phase() == contest.Waiting {
		return err
	}
	games, err := db.All(from, s.scanGame,
		lock(`SELECT `+gameColumns+` FROM games WHERE id IN (SELECT game_id FROM entrants WHERE contest = $1) ORDER BY id`), race.Key)
	for i := range games {
		if lane := slices.Index(gameIDs, games[i].ID); lane >= 0 {
			race.Entrants[lane].Game = &games[i]
		}
	}
	return err
}

// saveEntrants stores those of a race's entrants who have joined, left or changed.
func saveEntrants(t *db.Tx, before, after *contest.Race) error {
	var changed []int64 // the players whose own pages have something new to show
	for _, e := range before.Entrants {
		if after.LaneOfTicket(e.Ticket) >= 0 {
			continue
		}
		changed = append(changed, e.PlayerID)
		if err := t.Exec(`DELETE FROM entrants WHERE contest = $1 AND ticket = $2`, after.Key, e.Ticket); err != nil {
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
	return bumpVersion(t, changed...)
}

func sameEntrant(a, b contest.Entrant) bool {
	a.Game, b.Game = nil, nil // a game changes only with its entrant or the phase
	return a == b
}

func saveEntrant(t *db.Tx, raceKey string, e *contest.Entrant, isNew bool) error {
	gameID, err := saveRaceGame(t, e)
	if err != nil {
		return err
	}
	query := `
		UPDATE entrants SET player_id = $3, game_id = $4, coach_level = $5, removed = $6, joined_at = $7, quit = $8, quit_at = $9,
			final_place = $10, final_score = $11, member = $12, duplicate = $13, is_ghost = $14, stood = $15
		WHERE contest = $1 AND ticket = $2`
	if isNew {
		query = `
			INSERT INTO entrants (contest, ticket, player_id, game_id, coach_level, removed, joined_at, quit, quit_at,
				final_place, final_score, member, duplicate, is_ghost, stood)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15)`
	}
	return t.Exec(query, raceKey, e.Ticket, nullIfZero(e.PlayerID), nullIfZero(gameID), e.Racer().Level, e.Removed, e.JoinedAt, e.Left, e.LeftAt,
		e.Result.Place, e.Result.Score, e.Member, e.Duplicate, e.Ghost != nil, e.Stood)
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
