// Package admin is what an operator does from the command line: backups, moving a site, and dealing with players.
package admin

import (
	"context"
	"io"

	"live2048/web/internal/store/db"
)

// Backup copies a database, which may be in use, to a new file.
func Backup(ctx context.Context, database, file string) error { return db.Backup(ctx, database, file) }

// Restore puts a backup in the place of a SQLite database that nobody has open.
// It returns the new folder in which the old database is kept, or "" if there was none.
func Restore(ctx context.Context, database, file string) (kept string, err error) {
	return db.Restore(ctx, database, file)
}

// Migrate copies a SQLite site into an empty PostgreSQL database, and checks
// the copy. It writes its progress, a line at a time, and leaves the file as it is.
func Migrate(ctx context.Context, file, url string, progress io.Writer) error {
	return db.Transfer(ctx, file, url, progress)
}

// DescribeDB names a database for people, without its password.
func DescribeDB(database string) string { return db.Describe(database) }
