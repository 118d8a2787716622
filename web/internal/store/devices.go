package store

import (
	"context"
	"time"
)

// CreateHandover returns a secret with which one other device can become the
// player, until it expires. It replaces the player's earlier one.
func (s *Store) CreateHandover(playerID int64, expires time.Time) (code string, err error) {
	code = NewSecret()
	return code, s.writer.do(func(t *tx) error {
		return t.execOr(ErrNotFound, `UPDATE players SET handover = $1, handover_expires = $2 WHERE id = $3`,
			hash(code), expires.UnixMilli(), playerID)
	})
}

// PlayerByHandover returns the player whom a code leads to, without using it up.
func (s *Store) PlayerByHandover(ctx context.Context, code string, now time.Time) (int64, error) {
	id, err := scanOne[int64](s.readers.row(ctx, `SELECT id FROM players WHERE handover = $1 AND handover_expires > $2`,
		hash(code), now.UnixMilli()))
	return id, notFound(err)
}

// UseHandover trades a code, once, for a further token of its player.
func (s *Store) UseHandover(code string, now time.Time) (token string, err error) {
	token = NewSecret()
	return token, s.writer.do(func(t *tx) error {
		id, err := t.number(`UPDATE players SET handover = NULL WHERE handover = $1 AND handover_expires > $2 RETURNING id`,
			hash(code), now.UnixMilli())
		if err != nil {
			return err
		}
		return t.addToken(id, token)
	})
}
