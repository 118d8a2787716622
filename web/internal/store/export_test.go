package store

import (
	"context"

	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
)

// DropCopies runs dropCopies in a write of its own.
func (s *Store) DropCopies(ctx context.Context, playerID int64, arriving *play.Game) (keep bool, err error) {
	err = s.db.Write(ctx, "drop copies", func(t *db.Tx) (err error) {
		keep, err = s.dropCopies(t, playerID, arriving)
		return err
	})
	return keep, err
}
