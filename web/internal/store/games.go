package store

import (
	"context"
	"strings"
	"unicode/utf8"

	"live2048/web/internal/contest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/track"
)

// fromKeptGames leaves out deleted games that Sweep has yet to remove.
const fromKeptGames = ` FROM games JOIN players ON players.id = games.player_id WHERE ` + activeOrMerged + ` AND `

// GameByKey loads any player's game.
func (s *Store) GameByKey(ctx context.Context, key string) (play.Game, error) {
	if !utf8.ValidString(key) || strings.ContainsRune(key, 0) {
		return play.Game{}, ErrNotFound // PostgreSQL would call it an error
	}
	return db.One(s.db.Read(ctx, "load a game"), s.scanGame, `SELECT `+gameColumns+fromKeptGames+`key = $1`, key)
}

// GameByID loads any player's game.
func (s *Store) GameByID(ctx context.Context, id int64) (play.Game, error) {
	return db.One(s.db.Read(ctx, "load a game"), s.scanGame, `SELECT `+gameColumns+fromKeptGames+`games.id = $1`, id)
}

// SwitchGame makes next the player's current game. It is one of theirs, or is not stored yet.
func (s *Store) SwitchGame(ctx context.Context, p *Player, next *play.Game) error {
	if p.Game.Win.At > 0 {
		defer signal(s.ended)
	}
	write := s.db.Write
	if next.ID == 0 {
		write = s.writeMore
	}
	return write(ctx, "switch games", func(t *db.Tx) error {
		if err := updateGame(t, &p.Game); err != nil {
			return err
		}
		return s.switchGame(t, p, next)
	})
}

func (s *Store) switchGame(t *db.Tx, p *Player, next *play.Game) (err error) {
	var id int64
	switch {
	case next.ID != 0:
		// A game that can go on has no result, until it ends or is left again.
		id, err = db.One(t, db.Value[int64], `
			UPDATE games SET opening = NULL, summary = CASE WHEN finished THEN summary END WHERE id = $1 AND player_id = $2 RETURNING id`, next.ID, p.ID)
	case next.Origin == play.Daily:
		id, err = insertAttempt(t, p.ID, next)
	default:
		id, err = insertGame(t, p.ID, newKey(), next)
	}
	if err != nil {
		return err
	}
	waiting := play.Waiting(&p.Game, next, p.WaitingID)
	if err := t.Exec(`UPDATE players SET game_id = $1, waiting_game_id = $2 WHERE id = $3`, id, waiting, p.ID); err != nil {
		return err
	}
	if err := indexGame(t, p.Game.ID); err != nil {
		return err
	}
	if !p.Game.OutOfMoves() { // or else it was entered as it ended
		if err := s.enter(t, &p.Game); err != nil {
			return err
		}
	}
	return t.Exec(`DELETE FROM games WHERE id IN ($1, $2) AND id NOT IN ($3, $4) AND contest = '' AND untouched`,
		p.Game.ID, p.WaitingID, id, waiting)
}

// DeleteGame deletes one of a player's games. If that is the current one, next takes its place.
func (s *Store) DeleteGame(ctx context.Context, p *Player, g, next *play.Game) error {
	runnersUp, err := s.runnersUp(ctx, g)
	if err != nil {
		return err
	}
	long := g.Leg.First() > rowsPerStep*track.LegMoves
	if long {
		defer s.signalDiscarded()
	}
	return s.db.Write(ctx, "delete a game", func(t *db.Tx) error {
		err := updateGame(t, &p.Game)
		if err == nil && g.Origin == play.Race {
			err = s.loseRaceGame(t, g.Contest, p.ID)
		}
		if err == nil && g.ID == p.Game.ID {
			err = s.switchGame(t, p, next)
		}
		if err == nil && g.Origin == play.Daily { // without a move it was no attempt
			err = t.Exec(`DELETE FROM daily_attempts WHERE game_id = $1 AND (SELECT untouched FROM games WHERE id = $1)`, g.ID)
		}
		if err == nil {
			err = s.replaceEntries(t, g, runnersUp)
		}
		if err == nil {
			err = s.makeTriesDue(t, p.ID, g.ID)
		}
		switch {
		case err != nil:
			return err
		case long:
			return s.discardGame(t, g)
		}
		return t.Exec(`DELETE FROM games WHERE id = $1 AND player_id = $2`, g.ID, p.ID)
	})
}

// discardGame hides a game at once, and leaves deleting its rows to Sweep.
func (s *Store) discardGame(t *db.Tx, g *play.Game) error {
	placeholder, err := insertPlaceholder(t, s.now())
	if err == nil {
		err = t.Exec(`UPDATE games SET player_id = $1 WHERE id = $2`, placeholder, g.ID)
	}
	if err != nil {
		return err
	}
	return t.ExecAll(g.ID, `UPDATE entrants SET game_id = NULL WHERE game_id = $1`, `UPDATE daily_attempts SET game_id = NULL WHERE game_id = $1`,
		`DELETE FROM repeats WHERE game_id = $1`)
}

// loseRaceGame tells a race that a player's game in it is about to be deleted.
func (s *Store) loseRaceGame(t *db.Tx, raceKey string, playerID int64) error {
	return s.changeRace(t, raceKey, func(race *contest.Race, now play.Time) error {
		race.LoseGame(playerID, now)
		return nil
	})
}
