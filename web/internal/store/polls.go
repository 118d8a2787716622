package store

import (
	"context"
	"encoding/binary"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ReceivePoll notes, until a time, the number of a tab's latest request with commands.
// It fails with ErrReceived unless that is higher than the last. A tab has one receipt, however long it plays.
func (s *Store) ReceivePoll(ctx context.Context, tab []byte, serial uint64, expires play.Time) error {
	return s.db.Write(ctx, "receive a poll", func(t *db.Tx) error {
		return t.ExecOr(ErrReceived, `
			INSERT INTO receipts (id, answer, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (id) DO UPDATE SET answer = excluded.answer, expires_at = excluded.expires_at
			WHERE receipts.answer < excluded.answer`,
			tab, binary.BigEndian.AppendUint64(nil, serial), expires) // these bytes sort as the numbers do
	})
}
