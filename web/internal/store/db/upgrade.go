package db

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
)

// CheckNoOlderServer fails if Open would update the tables under a running server, which could then no longer use them.
// A database that it cannot read is left for Open to explain.
func CheckNoOlderServer(ctx context.Context, database string) error {
	var stored int64
	if IsURL(database) {
		stored = versionServedAt(ctx, database)
	} else if checkExisting(database) == nil && isFileInUse(database) {
		stored, _ = storedVersion(ctx, database)
	}
	if stored == 0 || stored >= schemaVersion {
		return nil
	}
	return fmt.Errorf("%s is in use by an older live2048 (schema %d, this one knows %d): upgrade that server first, or use its binary",
		Describe(database), stored, schemaVersion)
}

func isFileInUse(path string) bool { return inUse(realPath(path)) || inUse(realPath(path)+"-shm") }

// versionServedAt returns the schema of a database that has a server on it, or else 0.
func versionServedAt(ctx context.Context, url string) (version int64) {
	config, err := parsePostgres(url)
	if err != nil {
		return 0
	}
	conn, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return 0
	}
	defer conn.Close(ctx)
	if checkNoServer(ctx, conn, url) != nil {
		_ = conn.QueryRow(ctx, `SELECT max(version_id) FROM `+versionTable).Scan(&version) // it stays 0 without such a table
	}
	return version
}
