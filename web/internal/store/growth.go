package store

import (
	"context"

	"live2048/web/internal/limit"
	"live2048/web/internal/store/db"
)

// writeMore is a write that adds rows which stay. They count against the client's limit, past which it is refused.
func (s *Store) writeMore(ctx context.Context, op string, run func(*db.Tx) error) error {
	if err := limit.MayStore(ctx, limit.IsNew); err != nil {
		return err
	}
	var added int
	err := s.db.Write(ctx, op, func(t *db.Tx) error {
		t.Inserted = 0
		err := run(t)
		added = t.Inserted
		return err
	})
	if err == nil {
		limit.CountStored(ctx, added)
	}
	return err
}

// countRow counts a row with some bytes in it, for play that is under way, or refuses it.
func countRow(ctx context.Context, bytes int) error {
	const rowBytes = 128
	err := limit.MayStore(ctx, limit.IsUnderWay)
	if err == nil {
		limit.CountStored(ctx, rowBytes+bytes)
	}
	return err
}
