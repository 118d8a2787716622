package web

import (
	"context"

	"live2048/web/internal/store"
)

// Backup copies a database, which may be in use, to a new file.
func Backup(ctx context.Context, db, file string) error { return store.Backup(ctx, db, file) }
