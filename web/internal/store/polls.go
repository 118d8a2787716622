package store

import (
	"context"
	"errors"
	"math"
	"sync"

	"live2048/web/internal/limit"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// ReceivePoll stores, until a time, the serial of a tab's latest request with commands.
// It fails with ErrReceived unless that is higher than the last.
func (s *Store) ReceivePoll(ctx context.Context, tab []byte, serial uint64, expires play.Time) error {
	defer limit.Pause(ctx)() // it waits in the queue for commands
	slot, err := limit.Take(ctx, limit.Commands, 1)
	if err != nil {
		return err
	}
	defer slot.Release()
	serial = min(serial, math.MaxInt64)
	mayAdd := sync.OnceValue(func() error { return spendOnReceipt(ctx) }) // a write may be run again
	return s.db.Write(ctx, "receive a poll", func(t *db.Tx) error {
		err := t.ExecOr(ErrNotFound, `UPDATE polls SET serial = $2, expires_at = $3 WHERE tab = $1 AND serial < $2`, tab, serial, expires)
		if !errors.Is(err, ErrNotFound) {
			return err
		}
		if err := mayAdd(); err != nil {
			return err
		}
		return t.ExecOr(ErrReceived, `
			INSERT INTO polls (tab, serial, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (tab) DO UPDATE SET serial = $2, expires_at = $3 WHERE polls.serial < $2`, tab, serial, expires)
	})
}
