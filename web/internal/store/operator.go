package store

import (
	"context"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// These are the queries of an operator's commands.

// A Found is a player who matches an operator's search.
type Found struct {
	ID    int64
	Named bool // in their profile, a race or a challenge
}

// FindPlayers returns the players who match any argument. The name may be in a profile, also with its number, a race
// or a challenge. The key may be that of a spectator link, a challenge or a game.
func (s *Store) FindPlayers(ctx context.Context, name, key string, id int64) ([]Found, error) {
	return db.All(s.db.Read(ctx, "find players"), func(r db.Row) (f Found, err error) {
		err = r.Scan(&f.ID, &f.Named)
		return f, err
	}, `SELECT id, name <> '' OR EXISTS (SELECT 1 FROM members WHERE player_id = players.id AND racer_name <> '')
			OR EXISTS (SELECT 1 FROM games JOIN challenges ON challenges.game_id = games.id WHERE player_id = players.id AND maker_name <> '')
		FROM players WHERE `+active+` AND id IN (
			SELECT id FROM players WHERE (name = $1 AND name <> '') OR (name_key IS NOT NULL AND name || ' #' || CAST(namesake AS TEXT) = $1)
				OR public_link = $2 OR link = $2 OR id = $3
			UNION SELECT player_id FROM members WHERE racer_name = $1 AND racer_name <> ''
			UNION SELECT player_id FROM challenges JOIN games ON games.id = challenges.game_id WHERE (maker_name = $1 AND maker_name <> '') OR challenges.key = $2
			UNION SELECT player_id FROM games WHERE key = $2)
		ORDER BY id`, name, key, id)
}

// RemoveName takes away a player's names, in their profile, races and challenges, and unlists them.
func (s *Store) RemoveName(ctx context.Context, playerID int64) error {
	if err := s.finishMerges(ctx); err != nil { // a merge may bring further names
		return err
	}
	return s.inSteps(ctx, "remove a name", func(t *db.Tx) (bool, error) {
		if err := setProfile(t, playerID, "", false); err != nil {
			return false, unlessMissing(err)
		}
		err := t.Exec(`UPDATE challenges SET maker_name = '' WHERE maker_name <> '' AND game_id IN (SELECT id FROM games WHERE player_id = $1)`, playerID)
		if err != nil {
			return false, err
		}
		return changeSome(t, `UPDATE members SET racer_name = '', numbered = FALSE WHERE player_id = $1
			AND series IN (SELECT series FROM members WHERE player_id = $1 AND racer_name <> '' LIMIT $2)`, playerID)
	})
}

// SetBanned takes a player off the public lists and keeps them off, or lets them choose again.
func (s *Store) SetBanned(ctx context.Context, playerID int64, banned bool) error {
	return s.db.Write(ctx, "ban a player", func(t *db.Tx) error { return setBanned(t, playerID, banned) })
}

func setBanned(t *db.Tx, playerID int64, banned bool) error {
	name, err := db.One(t, db.Value[string], `UPDATE players SET banned = $1 WHERE id = $2 AND `+active+` RETURNING name`, banned, playerID)
	switch {
	case err != nil:
		return err
	case banned:
		return setProfile(t, playerID, name, false)
	}
	return bumpVersion(t, playerID)
}

// A Holding is how much one player has stored.
type Holding struct {
	PlayerID             int64
	Name                 string
	Games, ImportedMoves int64
}

// LargestHoldings returns the players who have stored the most. It reads all games.
func (s *Store) LargestHoldings(ctx context.Context, limit int) ([]Holding, error) {
	return db.All(s.db.Read(ctx, "find the largest holdings"), func(r db.Row) (h Holding, err error) {
		err = r.Scan(&h.PlayerID, &h.Name, &h.Games, &h.ImportedMoves)
		return h, err
	}, `SELECT players.id, name, held.games, held.imported FROM (
			SELECT player_id, count(*) AS games,
				CAST(sum(CASE WHEN imported_moves > 0 THEN imported_moves - $2 ELSE 0 END) AS BIGINT) AS imported
			FROM games GROUP BY player_id) AS held
		JOIN players ON players.id = held.player_id WHERE `+active+`
		ORDER BY held.imported + $2 * held.games DESC, players.id LIMIT $1`, limit, play.GameCost)
}
