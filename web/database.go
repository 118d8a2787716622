package web

import (
	"context"
	"errors"
	"io"
	"net/url"
	"path"

	"live2048/web/internal/fault"
	"live2048/web/internal/store"
	"live2048/web/internal/store/db"
)

// Backup copies a database, which may be in use, to a new file.
func Backup(ctx context.Context, database, file string) error { return db.Backup(ctx, database, file) }

// Migrate copies a SQLite site into an empty PostgreSQL database, and checks
// the copy. It writes its progress, a line at a time, and leaves the file as it is.
func Migrate(ctx context.Context, file, url string, progress io.Writer) error {
	return db.Transfer(ctx, file, url, progress)
}

// DescribeDB names a database for people, without its password.
func DescribeDB(database string) string { return db.Describe(database) }

// RemoveName takes away the name of every player who has it, and takes them off
// the public lists. In place of a name it takes a link from the lobby or a
// leaderboard. It returns the number of players. Servers may keep running.
func RemoveName(ctx context.Context, database, nameOrLink string) (int, error) {
	if err := db.CheckExists(database); err != nil {
		return 0, err
	}
	faults := fault.NewLog(nil) // the caller hears of all that matters here
	opened, err := db.Open(ctx, database, faults)
	if err != nil {
		return 0, err
	}
	name, _ := cleanName(nameOrLink) // a link is too long for a name
	var key string
	if link, err := url.Parse(nameOrLink); err == nil {
		key = path.Base(link.Path)
	}
	n, err := store.New(opened, wallClock, faults).RemoveName(ctx, name, key)
	return n, errors.Join(err, opened.Close())
}
