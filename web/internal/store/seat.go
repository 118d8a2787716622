package store

import (
	"context"
	"errors"
)

// A Seat is a player with their current game.
type Seat struct {
	Game Game
	Profile
	// Link is the secret of the player's spectator link.
	Link string
	// Program is set for a player made through the JSON interface.
	Program bool

	// AsideID is the ordinary game that the player has left for a contest, or 0.
	AsideID int64

	otherBest int64
}

// Best returns the player's best score for the current game's rules and size.
func (s *Seat) Best() int64 {
	if s.Game.Counts() {
		return max(s.otherBest, s.Game.Leg.End().Score)
	}
	return s.otherBest
}

// BeatsBest reports whether the current game has overtaken an earlier best.
func (s *Seat) BeatsBest() bool { return s.otherBest > 0 && s.Best() > s.otherBest }

// Seat loads a player's seat.
func (s *Store) Seat(ctx context.Context, playerID int64) (Seat, error) {
	var seat Seat
	var err error
	seat.Game, err = scanGame(s.readers.row(ctx, `
		SELECT `+gameColumns+`, `+profileColumns+`, coalesce(aside_id, 0), link, players.program, coalesce((
			SELECT score FROM games AS other
			WHERE other.player_id = players.id AND other.rules = games.rules AND other.size = games.size
				AND other.counts = TRUE AND other.id <> games.id
			ORDER BY score DESC LIMIT 1), 0)
		FROM players JOIN games ON games.id = players.game_id WHERE players.id = $1`, playerID),
		&seat.Name, &seat.Handle, &seat.AsideID, &seat.Link, &seat.Program, &seat.otherBest)
	return seat, err
}

// IsCurrent reports whether g is its player's current game, at its newest version.
func (s *Store) IsCurrent(ctx context.Context, g *Game) (bool, error) {
	var matches int
	err := s.readers.row(ctx, `
		SELECT count(*) FROM players JOIN games ON games.id = players.game_id
		WHERE players.id = $1 AND games.id = $2 AND version = $3`, g.PlayerID, g.ID, g.Version).Scan(&matches)
	return matches > 0, err
}

// Confirm is a write that changes nothing: it fails with ErrStale unless g is at its newest version.
func (s *Store) Confirm(g *Game) error {
	return s.writer.do(func(t *tx) error {
		_, err := t.number(`SELECT id FROM games WHERE id = $1 AND version = $2`, g.ID, g.Version)
		if errors.Is(err, ErrNotFound) {
			return ErrStale
		}
		return err
	})
}

// StartGame makes next the player's game in place of current, which is kept
// unless it is an untouched deal.
func (s *Store) StartGame(current, next *Game) error {
	return s.writer.do(func(t *tx) error {
		if err := t.leave(current); err != nil {
			return err
		}
		return t.seatAtNew(current.PlayerID, next)
	})
}

// ResumeGame makes next, another game of the same player's, the current one.
func (s *Store) ResumeGame(current, next *Game) error {
	return s.writer.do(func(t *tx) error {
		if _, err := t.number(`SELECT id FROM games WHERE id = $1 AND player_id = $2`, next.ID, current.PlayerID); err != nil {
			return err
		}
		leave := t.leave
		if next.Contest != "" {
			leave = t.putAside
		}
		if err := leave(current); err != nil {
			return err
		}
		return t.seatAt(current.PlayerID, next.ID)
	})
}

// DeleteGame deletes a game of the owner of current. If it is that very game, spare takes its place.
func (s *Store) DeleteGame(current *Game, gameID int64, spare *Game) error {
	return s.writer.do(func(t *tx) error {
		if err := t.updateGame(current); err != nil {
			return err
		}
		races, err := collect(t.ctx, t, scanOne[string],
			`DELETE FROM games WHERE id = $1 AND player_id = $2 RETURNING CASE WHEN origin = 'race' THEN contest ELSE '' END`,
			gameID, current.PlayerID)
		if err == nil && len(races) > 0 && races[0] != "" {
			err = t.settleRace(races[0]) // it is a way of leaving
		}
		if err == nil {
			err = t.remark(current.PlayerID)
		}
		if err != nil || gameID != current.ID {
			return err
		}
		return t.seatAtNew(current.PlayerID, spare)
	})
}

// ReplaceLink gives the owner of current new spectator links.
func (s *Store) ReplaceLink(current *Game) error {
	return s.writer.do(func(t *tx) error {
		if err := t.updateGame(current); err != nil {
			return err
		}
		return t.exec(`UPDATE players SET link = $1, handle = CASE WHEN handle IS NOT NULL THEN $2 END WHERE id = $3`,
			NewSecret(), newKey(), current.PlayerID)
	})
}

// leave puts a player's current game away. The caller must seat them at another.
func (t *tx) leave(current *Game) error {
	if current.Untouched() {
		return t.execOr(ErrStale, `DELETE FROM games WHERE id = $1 AND version = $2`, current.ID, current.Version)
	}
	return t.updateGame(current)
}

// seatAtNew stores g and makes it the player's current game.
func (t *tx) seatAtNew(playerID int64, g *Game) error {
	id, err := t.insertGame(playerID, g)
	if err != nil {
		return err
	}
	return t.seatAt(playerID, id)
}

func (t *tx) seatAt(playerID, gameID int64) error {
	return t.exec(`UPDATE players SET game_id = $1 WHERE id = $2`, gameID, playerID)
}
