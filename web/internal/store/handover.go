package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	"live2048/web/internal/play"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// HandOverGames gives a player all the games of another, but that one's
// current game and the one that waits. If it fails halfway, it can be run again.
func (s *Store) HandOverGames(ctx context.Context, from, to int64) error {
	defer s.signalDiscarded()
	return s.inSteps(ctx, "hand over games", func(t *db.Tx) (more bool, err error) {
		if err := outdate(t, min(from, to), max(from, to)); err != nil {
			return false, err
		}
		if err := t.ExecOr(ErrNotFound, `UPDATE players SET idle_since = NULL WHERE id = $1 AND `+living, to); err != nil {
			return false, err
		}
		if err := handOverSeats(t, from, to); err != nil {
			return false, err
		}
		games, err := db.All(t, s.scanGame, `SELECT `+gameColumns+fromKeptGames+`players.id = $1
			AND games.id <> players.game_id AND games.id <> coalesce(aside_id, 0) ORDER BY games.id LIMIT $2`, from, gamesPerStep/2)
		best := ranking.Bests{}
		for i := 0; i < len(games) && err == nil; i++ {
			err = s.handOver(t, &games[i], to)
			best.Add(ranking.Summarise(&games[i]), s.now())
		}
		if err != nil {
			return false, err
		}
		return len(games) > 0, addEntries(t, to, slices.Collect(maps.Values(best)))
	})
}

// handOverSeats gives a player the latest events that another hosts, and their seats in the races that have not started.
// A seat is given up where the player has one already, or has been removed.
func handOverSeats(t *db.Tx, from, to int64) error {
	keys, err := db.All(t, db.Value[string], t.Locking(`
		SELECT key FROM contests WHERE starts_at = 0 AND key IN (SELECT contest FROM entries WHERE player_id = $1 AND place > 0) ORDER BY key`), from)
	for i := 0; i < len(keys) && err == nil; i++ {
		err = t.Exec(`DELETE FROM entries WHERE contest = $1 AND player_id = $2 AND EXISTS (
			SELECT 1 FROM entries WHERE contest = $1 AND player_id = $3
			UNION ALL SELECT 1 FROM removals WHERE player_id = $3 AND series IN ($1, (SELECT series FROM contests WHERE key = $1)))`,
			keys[i], from, to)
		if err == nil {
			err = t.Exec(`UPDATE entries SET player_id = $1 WHERE contest = $2 AND player_id = $3`, to, keys[i], from)
		}
	}
	if err == nil {
		err = t.Exec(`UPDATE contests SET event_host = $1 WHERE key IN (SELECT key FROM contests WHERE event_host = $2 ORDER BY created_at DESC LIMIT $3)`,
			to, from, rowsPerStep)
	}
	if err != nil || len(keys) == 0 {
		return err
	}
	return outdate(t, to)
}

func (s *Store) handOver(t *db.Tx, g *play.Game, to int64) error {
	if g.Origin == play.Imported {
		if err := checkNew(t, to, g); errors.Is(err, ErrKnown) {
			return s.discardGame(t, g)
		} else if err != nil {
			return err
		}
	}
	if g.InContest() {
		if err := s.handOverEntry(t, g, to); err != nil {
			return err
		}
	}
	if err := t.Exec(`DELETE FROM marks WHERE game_id = $1`, g.ID); err != nil {
		return err
	}
	return t.Exec(`UPDATE games SET player_id = $1, origin = $2, version = version + 1 WHERE id = $3`, to, g.Origin, g.ID)
}

// handOverEntry lets a contest's entry follow its game. A player has one entry
// in a contest, and none in an open one that keeps them out. Such a game is closed, and becomes practice.
func (s *Store) handOverEntry(t *db.Tx, g *play.Game, to int64) error {
	race, err := db.One(t, scanContest, t.Locking(contestQuery), g.Contest)
	if err != nil {
		return err
	}
	if g.Origin == play.Daily && !g.Untouched() {
		if err := s.dropUntouchedAttempt(t, g.Contest, to); err != nil {
			return err
		}
	}
	newcomer, err := loadNewcomer(t, &race, to)
	if err != nil {
		return err
	}
	isIn, err := db.One(t, db.Value[bool], `SELECT EXISTS (SELECT 1 FROM entries WHERE contest = $1 AND player_id = $2)`, g.Contest, to)
	if err == nil && !isIn && race.MayTakeOver(newcomer) {
		return t.Exec(`UPDATE entries SET player_id = $1 WHERE contest = $2 AND player_id = $3`, to, g.Contest, g.PlayerID)
	}
	if err == nil && g.Origin == play.Race {
		err = s.forfeit(t, g.Contest, g.PlayerID)
	}
	if err != nil {
		return err
	}
	g.Origin = play.Practice
	return t.Exec(`UPDATE games SET closes_at = $1 WHERE id = $2 AND closes_at > $1`, s.now(), g.ID)
}

// dropUntouchedAttempt frees a player's entry in a daily challenge, if they have not moved in it.
func (s *Store) dropUntouchedAttempt(t *db.Tx, day string, playerID int64) error {
	gameID, err := db.One(t, db.Value[int64], `
		DELETE FROM entries WHERE contest = $1 AND player_id = $2 AND (SELECT untouched FROM games WHERE id = entries.game_id) RETURNING game_id`, day, playerID)
	if err != nil {
		return unlessMissing(err)
	}
	return t.Exec(`UPDATE games SET origin = $1, closes_at = $2, version = version + 1 WHERE id = $3`, play.Practice, s.now(), gameID)
}
