package web

import (
	"context"
	"errors"
	"io"
	"net/url"
	"path"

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

// RemoveName takes away the name of every player who has it, and takes them off
// the public lists. In place of a name it takes a link from the lobby or a
// leaderboard. It returns the number of players. Servers may keep running.
func RemoveName(ctx context.Context, db, nameOrLink string) (int, error) {
	s, err := store.OpenExisting(ctx, db)
	if err != nil {
		return 0, err
	}
	name, _ := cleanName(nameOrLink) // a link is too long for a name
	var key string
	if link, err := url.Parse(nameOrLink); err == nil {
		key = path.Base(link.Path)
	}
	n, err := s.RemoveName(ctx, name, key)
	return n, errors.Join(err, s.Close())
}
