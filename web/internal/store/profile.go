package store

import (
	"cmp"
	"context"
)

// A Profile is what a player has chosen to be known by.
type Profile struct {
	Name string
	// Handle is the public spectator link of a listed player, and otherwise empty.
	Handle string
}

const profileColumns = `name, coalesce(handle, '')`

// Listed reports whether the player appears in public lists.
func (p Profile) Listed() bool { return p.Handle != "" }

// SetProfile names a player, and puts them on all public lists or takes them off.
func (s *Store) SetProfile(seat *Seat, name string, listed bool) error {
	var handle string
	if listed {
		handle = cmp.Or(seat.Handle, newKey())
	}
	return s.writer.do(func(t *tx) error {
		if err := t.updateGame(&seat.Game); err != nil {
			return err
		}
		err := t.exec(`UPDATE players SET name = $1, handle = nullif($2, '') WHERE id = $3`, name, handle, seat.Game.PlayerID)
		if err != nil || listed == seat.Listed() {
			return err
		}
		return t.remark(seat.Game.PlayerID)
	})
}

// RemoveName takes away the name of, and unlists, every player who has that
// name, that public link, or a game with that key. It returns their number.
func (s *Store) RemoveName(ctx context.Context, name, key string) (int, error) {
	ids, err := collect(ctx, s.readers, scanOne[int64], `
		SELECT id FROM players WHERE name <> '' AND (name = $1 OR handle = $2 OR id IN (SELECT player_id FROM games WHERE key = $2))`,
		name, key)
	if err != nil {
		return 0, err
	}
	return len(ids), s.writer.do(func(t *tx) error {
		for _, id := range ids {
			t.touched = append(t.touched, id)
			// The player first, so that another server cannot change which game is theirs.
			err := t.execAll(id,
				`UPDATE players SET name = '', handle = NULL WHERE id = $1`,
				`UPDATE games SET version = version + 1 WHERE id = (SELECT game_id FROM players WHERE id = $1)`,
				`DELETE FROM marks WHERE player_id = $1`)
			if err != nil {
				return err
			}
		}
		return nil
	})
}
