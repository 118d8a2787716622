package store

import (
	"context"
	"slices"

	"live2048/web/internal/store/db"
)

// A Profile is what a player has chosen to be known by.
type Profile struct {
	Name string
	// PublicLink is the spectator link that the lobby gives out. It is empty unless the player is listed.
	PublicLink string
}

const profileColumns = `players.name, coalesce(players.handle, '')`

// Listed reports whether the player appears in public lists.
func (p Profile) Listed() bool { return p.PublicLink != "" }

// PlayerByLink returns the id of the player that a spectator link follows, private or public.
func (s *Store) PlayerByLink(ctx context.Context, link string) (int64, error) {
	return db.One(s.db.Read(ctx, "look up a spectator link"), db.Value[int64], `SELECT id FROM players WHERE link = $1 OR handle = $1`, link)
}

// ReplaceLinks gives a player new spectator links.
func (s *Store) ReplaceLinks(ctx context.Context, playerID int64) error {
	return s.db.Write(ctx, "replace spectator links", func(t *db.Tx) error {
		err := t.ExecOr(ErrNotFound, `UPDATE players SET link = $1, handle = CASE WHEN handle IS NOT NULL THEN $2 END WHERE id = $3`,
			newSecret(), newKey(), playerID)
		if err != nil {
			return err
		}
		return outdate(t, playerID)
	})
}

// SetProfile names a player, and puts them on all public lists or takes them off.
func (s *Store) SetProfile(ctx context.Context, playerID int64, name string, listed bool) error {
	return s.db.Write(ctx, "save a profile", func(t *db.Tx) error { return s.setProfile(t, playerID, name, listed) })
}

func (s *Store) setProfile(t *db.Tx, playerID int64, name string, listed bool) error {
	if err := outdate(t, playerID); err != nil {
		return err
	}
	wasListed, err := isListed(t, playerID)
	if err == nil {
		err = t.ExecOr(ErrNotFound, `UPDATE players SET name = $1, handle = CASE WHEN $2 THEN coalesce(handle, $3) END WHERE id = $4`,
			name, listed, newKey(), playerID)
	}
	if err != nil || listed == wasListed {
		return err
	}
	return s.rankAnew(t, playerID)
}

func isListed(t *db.Tx, playerID int64) (bool, error) {
	return db.One(t, db.Value[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE id = $1 AND handle IS NOT NULL)`, playerID)
}

// RemoveName takes away the names of, and unlists, every player who has that
// name, in their profile or a race, or who has that public link or a game with
// that key. It returns their number.
func (s *Store) RemoveName(ctx context.Context, name, key string) (int, error) {
	ids, err := db.All(s.db.Read(ctx, "find a name"), db.Value[int64], `
		WITH names (id, name) AS (
			SELECT id, name FROM players WHERE name <> '' UNION ALL SELECT player_id, racer_name FROM entries WHERE racer_name <> '')
		SELECT DISTINCT id FROM names WHERE id IS NOT NULL AND (name = $1
			OR id IN (SELECT id FROM players WHERE handle = $2 UNION ALL SELECT player_id FROM games WHERE key = $2))`, name, key)
	if err != nil {
		return 0, err
	}
	slices.Sort(ids)
	return len(ids), s.db.Write(ctx, "remove a name", func(t *db.Tx) error {
		for _, id := range ids {
			if err := unlessMissing(s.setProfile(t, id, "", false)); err != nil {
				return err
			}
			if err := t.Exec(`UPDATE entries SET racer_name = '' WHERE player_id = $1`, id); err != nil {
				return err
			}
		}
		return nil
	})
}
