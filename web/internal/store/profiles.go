package store

import (
	"context"
	"errors"
	"maps"
	"slices"

	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// A Profile is a player's public name and link.
type Profile struct {
	Name string
	// PublicLink is the spectator link that the lobby gives out. It is empty unless the player is listed.
	PublicLink string
}

const profileColumns = `players.name, coalesce(players.public_link, '')`

// Listed reports whether the player appears in public lists.
func (p Profile) Listed() bool { return p.PublicLink != "" }

// PlayerByLink returns the id of the player that a spectator link follows, private or public.
func (s *Store) PlayerByLink(ctx context.Context, link string) (int64, error) {
	return db.One(s.db.Read(ctx, "look up a spectator link"), db.Value[int64], `SELECT id FROM players WHERE link = $1 OR public_link = $1`, link)
}

// ReplaceLinks gives a player new spectator links.
func (s *Store) ReplaceLinks(ctx context.Context, playerID int64) error {
	return s.db.Write(ctx, "replace spectator links", func(t *db.Tx) error {
		err := t.ExecOr(ErrNotFound, `UPDATE players SET link = $1, public_link = CASE WHEN public_link IS NOT NULL THEN $2 END WHERE id = $3 AND `+active,
			newSecret(), newKey(), playerID)
		if err != nil {
			return err
		}
		return bumpVersion(t, playerID)
	})
}

// ErrBanned means that an operator keeps a player off the public lists.
var ErrBanned = errors.New("the player may not be listed")

// SetProfile names a player, and puts them on all public lists or takes them off. It may fail with ErrStale.
func (s *Store) SetProfile(ctx context.Context, playerID int64, name string, listed bool) error {
	const op = "save a profile"
	p, err := s.Player(ctx, playerID)
	var best ranking.Bests
	switch {
	case err != nil:
		return err
	case listed && p.Banned:
		return ErrBanned
	case listed && !p.Listed():
		if best, err = s.bestEntries(s.db.Read(ctx, op), playerID, 0); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, op, func(t *db.Tx) error {
		if err := updateGame(t, &p.Game); err != nil {
			return err
		}
		return setProfile(t, playerID, name, listed, slices.Collect(maps.Values(best)))
	})
}

// setProfile must be given all the player's leaderboard entries when it lists them anew.
func setProfile(t *db.Tx, playerID int64, name string, listed bool, entries []ranking.Entry) error {
	err := bumpVersion(t, playerID)
	if err == nil {
		err = t.ExecOr(ErrNotFound, `UPDATE players SET name = $1, public_link = CASE WHEN $2 THEN coalesce(public_link, $3) END WHERE id = $4 AND `+active,
			name, listed, newKey(), playerID)
	}
	switch {
	case err != nil:
		return err
	case listed:
		return addEntries(t, playerID, entries)
	}
	return t.Exec(`DELETE FROM leaderboard_entries WHERE player_id = $1`, playerID)
}

func isListed(t *db.Tx, playerID int64) (bool, error) {
	return db.One(t, db.Value[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE id = $1 AND public_link IS NOT NULL)`, playerID)
}
