package web

import (
	"context"
	"io"

	"live2048/web/internal/store"
)

// Backup copies a database, which may be in use, to a new file.
func Backup(ctx context.Context, db, file string) error { return store.Backup(ctx, db, file) }

// Migrate copies a SQLite site into an empty PostgreSQL database, and checks
// the copy. It writes its progress, a line at a time, and leaves the file as it is.
func Migrate(ctx context.Context, file, url string, progress io.Writer) error {
	return store.Transfer(ctx, file, url, progress)
}

// DescribeDB names a database for people, without its password.
func DescribeDB(db string) string { return store.Describe(db) }
