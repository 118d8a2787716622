package store

import (
	"context"
	"encoding/binary"
	"errors"
	"sync"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ReceivePoll notes, until a time, the number of a tab's latest request with commands.
// It fails with ErrReceived unless that is higher than the last. A tab has one receipt, however long it plays.
func (s *Store) ReceivePoll(ctx context.Context, tab []byte, serial uint64, expires play.Time) error {
	defer limit.Pause(ctx)()                                                          // keys have a queue of their own
	number := binary.BigEndian.AppendUint64(nil, serial)                              // these bytes sort as the numbers do
	mayAdd := sync.OnceValue(func() error { return limit.Spend(ctx, limit.Receipt) }) // a write may be run again
	return s.db.Write(ctx, "receive a poll", func(t *db.Tx) error {
		err := t.ExecOr(ErrNotFound, `UPDATE receipts SET answer = $1, expires_at = $2 WHERE id = $3 AND answer < $1`, number, expires, tab)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		if err := mayAdd(); err != nil {
			return err
		}
		return t.ExecOr(ErrReceived, `
			INSERT INTO receipts (id, answer, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET answer = excluded.answer, expires_at = excluded.expires_at
			WHERE receipts.answer < excluded.answer`,
			tab, number, expires)
	})
}
