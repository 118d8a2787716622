package store

import (
	"context"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/store/db"
)

// removalShown is how long a member's pages tell them of their removal, unless they have seen it.
const removalShown = time.Hour

// untoldRemoval finds the latest round of a series from which the player $1 was removed after the time $2, and has not been told.
const untoldRemoval = `coalesce((SELECT key FROM members JOIN contests ON contests.series = members.series
	WHERE player_id = $1 AND NOT told AND removed_at > $2 ORDER BY removed_at DESC, round DESC LIMIT 1), '')`

func loadMembers(from db.Source, series string) ([]contest.Member, error) {
	return db.All(from, func(r db.Row) (m contest.Member, err error) {
		err = r.Scan(&m.Number, &m.PlayerID, &m.JoinedAt, &m.Name, &m.Numbered, &m.NamedByHost, &m.Seated, &m.RemovedAt, &m.Told, &m.Duplicate)
		return m, err
	}, `SELECT number, coalesce(player_id, 0), joined_at, racer_name, numbered, named_by_host, seated, removed_at, told, duplicate
		FROM members WHERE series = $1 ORDER BY number`, series)
}

// saveMembers stores those who are new or have changed. It never brings back a member whose player has just been deleted.
func saveMembers(t *db.Tx, before, after *contest.Race) error {
	for _, m := range after.Members {
		was := before.MemberAt(m.Number)
		if was != nil && *was == m {
			continue
		}
		query := `INSERT INTO members VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)`
		if was != nil {
			query = `
				UPDATE members SET player_id = $3, joined_at = $4, racer_name = $5, numbered = $6, named_by_host = $7, seated = $8,
					removed_at = $9, told = $10, duplicate = $11
				WHERE series = $1 AND number = $2 AND player_id IS NOT NULL`
		}
		err := t.Exec(query, after.Series, m.Number, nullIfZero(m.PlayerID), m.JoinedAt, m.Name, m.Numbered, m.NamedByHost, m.Seated, m.RemovedAt, m.Told, m.Duplicate)
		if err == nil && was != nil && was.Told != m.Told {
			err = bumpVersion(t, m.PlayerID)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// TellOfRemoval notes that a player has seen their removal from a race's series, if there is one.
func (s *Store) TellOfRemoval(ctx context.Context, key string, playerID int64) error {
	const op, untold = "note that a removal was seen", ` WHERE player_id = $1 AND NOT told AND series = (SELECT series FROM contests WHERE key = $2)`
	if _, err := db.One(s.db.Read(ctx, op), db.Value[int], `SELECT 1 FROM members`+untold, playerID, key); err != nil {
		return unlessMissing(err)
	}
	return s.db.Write(ctx, op, func(t *db.Tx) error {
		if err := t.Exec(`UPDATE members SET told = TRUE`+untold, playerID, key); err != nil {
			return err
		}
		return bumpVersion(t, playerID)
	})
}

// RacerName returns the name under which a player last joined a series, or "".
func (s *Store) RacerName(ctx context.Context, playerID int64) (string, error) {
	name, err := db.One(s.db.Read(ctx, "find a racer's name"), db.Value[string],
		`SELECT racer_name FROM members WHERE player_id = $1 ORDER BY joined_at DESC LIMIT 1`, playerID)
	return name, unlessMissing(err)
}
