package store

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"live2048/web/internal/plain"
	"live2048/web/internal/ranking"
	"live2048/web/internal/store/db"
)

// A Profile is a player's public name and link.
type Profile struct {
	Name string
	// PublicLink is the spectator link that the lobby gives out. It is empty unless the player is listed.
	PublicLink string
	// Namesake tells a listed player from others whose names look alike. It counts from 1.
	Namesake int
}

const profileColumns = `players.name, coalesce(players.public_link, ''), players.namesake`

// Listed reports whether the player appears in public lists.
func (p Profile) Listed() bool { return p.PublicLink != "" }

// PublicName returns the name as lists show it. A name that could pass for a numbered one gets its own number too.
func (p Profile) PublicName() string {
	if p.Namesake > 1 || strings.ContainsAny(p.Name, plain.NumberSigns) {
		return p.Name + " #" + strconv.Itoa(max(p.Namesake, 1))
	}
	return p.Name
}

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
	p, err := s.Player(ctx, playerID)
	if err != nil {
		return err
	}
	if listed && p.Banned {
		return ErrBanned
	}
	if listed && p.StaleEntries {
		if err := s.refreshEntries(ctx, playerID); err != nil {
			return err
		}
	}
	return s.db.Write(ctx, "save a profile", func(t *db.Tx) error {
		if err := updateGame(t, &p.Game); err != nil {
			return err
		}
		if err := setProfile(t, playerID, name, listed); err != nil || !listed {
			return err
		}
		entries, err := db.All(t, func(r db.Row) (e ranking.Entry, err error) {
			err = r.Scan(&e.Leaderboard)
			return e, err
		}, `SELECT leaderboard FROM leaderboard_entries WHERE player_id = $1`, playerID)
		if s.noteChanged(entries...); err != nil {
			return err
		}
		return s.enter(t, &p.Game)
	})
}

func setProfile(t *db.Tx, playerID int64, name string, listed bool) error {
	err := bumpVersion(t, playerID)
	if err == nil {
		err = t.ExecOr(ErrNotFound, `
			UPDATE players SET name = $1, public_link = CASE WHEN $2 THEN coalesce(public_link, $3) END, name_key = CASE WHEN $2 THEN name_key END
			WHERE id = $4 AND `+active, name, listed, newKey(), playerID)
	}
	if err == nil && listed {
		err = numberNamesake(t, playerID, name)
	}
	if err != nil {
		return err
	}
	return t.Exec(`UPDATE leaderboard_entries SET listed = $1, trusted = FALSE WHERE player_id = $2 AND listed <> $1`, listed, playerID)
}

// numberNamesake gives a listed player the number 1 if no name that looks like theirs has it, or else the next. A name that looks as it did keeps its number.
func numberNamesake(t *db.Tx, playerID int64, name string) error {
	if _, err := db.One(t, db.Value[string], t.Locking(`SELECT name FROM site`)); err != nil { // so that servers take turns
		return err
	}
	return t.Exec(`UPDATE players SET name_key = $1, namesake = CASE
			WHEN EXISTS (SELECT 1 FROM players WHERE name_key = $1 AND namesake = 1) THEN 1 + (SELECT max(namesake) FROM players WHERE name_key = $1)
			ELSE 1 END
		WHERE id = $2 AND (name_key IS NULL OR name_key <> $1)`, plain.NameKey(name), playerID)
}

// numberNamesakes does so for the players who were listed before names had keys, the oldest first.
func (s *Store) numberNamesakes(ctx context.Context) error {
	const op, unkeyed = "number namesakes", `SELECT id, name FROM players WHERE public_link IS NOT NULL AND name_key IS NULL ORDER BY id LIMIT $1`
	scan := func(r db.Row) (p Player, err error) {
		err = r.Scan(&p.ID, &p.Name)
		return p, err
	}
	if _, err := db.One(s.db.Read(ctx, op), scan, unkeyed, 1); err != nil {
		return unlessMissing(err)
	}
	return s.inSteps(ctx, op, func(t *db.Tx) (bool, error) {
		players, err := db.All(t, scan, t.Locking(unkeyed), gamesPerStep)
		for i := 0; i < len(players) && err == nil; i++ {
			if err = numberNamesake(t, players[i].ID, players[i].Name); err == nil {
				err = bumpVersion(t, players[i].ID)
			}
		}
		return len(players) == gamesPerStep, err
	})
}

func isListed(t *db.Tx, playerID int64) (bool, error) {
	return db.One(t, db.Value[bool], `SELECT EXISTS (SELECT 1 FROM players WHERE id = $1 AND public_link IS NOT NULL)`, playerID)
}
