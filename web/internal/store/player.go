package store

import (
	"context"
	"crypto/sha256"
	"time"
)

// CreatePlayer stores a player with their first game. It returns their id and
// the token that proves them, of which only a hash is kept.
func (s *Store) CreatePlayer(first *Game) (id int64, token string, err error) {
	token = NewSecret()
	err = s.writer.do(func(t *tx) error {
		id, err = t.number(`INSERT INTO players (link, program, idle_since) VALUES ($1, $2, $3) RETURNING id`,
			NewSecret(), first.Program, first.StartedAt)
		if err != nil {
			return err
		}
		if err := t.addToken(id, token); err != nil {
			return err
		}
		return t.seatAtNew(id, first)
	})
	return id, token, err
}

// PlayerByToken returns the id of the player that a token proves.
func (s *Store) PlayerByToken(ctx context.Context, token string) (id int64, err error) {
	err = s.readers.row(ctx, `SELECT player_id FROM tokens WHERE hash = $1`, hash(token)).Scan(&id)
	return id, notFound(err)
}

// PlayerByLink returns the id of the player that a spectator link follows, private or public.
func (s *Store) PlayerByLink(ctx context.Context, link string) (id int64, err error) {
	err = s.readers.row(ctx, `SELECT id FROM players WHERE link = $1 OR handle = $1`, link).Scan(&id)
	return id, notFound(err)
}

// DeletePlayer deletes a player with all that is theirs.
func (s *Store) DeletePlayer(id int64) error {
	return s.writer.do(func(t *tx) error { return t.exec(`DELETE FROM players WHERE id = $1`, id) })
}

// DeleteIdlePlayers deletes the players who came before a time and have never
// moved, and returns their number. It works in small steps, between moves.
func (s *Store) DeleteIdlePlayers(ctx context.Context, before time.Time) (total int64, err error) {
	const step = 100
	for deleted := int64(step); deleted == step && ctx.Err() == nil; total += deleted {
		err = s.writer.do(func(t *tx) error {
			var ids []int64
			ids, err = collect(t.ctx, t, scanOne[int64], `
				DELETE FROM players WHERE idle_since IS NOT NULL
					AND id IN (SELECT id FROM players WHERE idle_since < $1 LIMIT $2) RETURNING id`, before.UnixMilli(), step)
			deleted, t.touched = int64(len(ids)), append(t.touched, ids...)
			return err
		})
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

func (t *tx) addToken(playerID int64, token string) error {
	return t.exec(`INSERT INTO tokens (hash, player_id) VALUES ($1, $2)`, hash(token), playerID)
}

// keepPlayer notes that a player has something to lose.
func (t *tx) keepPlayer(id int64) error {
	return t.exec(`UPDATE players SET idle_since = NULL WHERE id = $1 AND idle_since IS NOT NULL`, id)
}

// hash needs no salt or stretching, because secrets are long and random.
func hash(secret string) []byte {
	sum := sha256.Sum256([]byte(secret))
	return sum[:]
}
