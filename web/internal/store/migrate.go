package store

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"
)

// schemaVersion is the number of the last migration.
const schemaVersion = 4

//go:embed migrations/*.sql
var migrations embed.FS

// storedVersion returns the last migration applied to a file, without writing.
func storedVersion(ctx context.Context, path string) (int64, error) {
	db, err := openSQLite(path, inspectOptions, 1)
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var version int64
	var migrated bool
	err = db.QueryRowContext(ctx, `SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version'`).Scan(&migrated)
	if err == nil && migrated {
		err = db.QueryRowContext(ctx, `SELECT coalesce(max(version_id), 0) FROM goose_db_version`).Scan(&version)
	}
	return version, err
}

// migrate brings a file up to schemaVersion.
func migrate(ctx context.Context, path string) error {
	db, err := openSQLite(path, writerOptions, 1)
	if err != nil {
		return err
	}
	defer db.Close()

	// Of two processes that start together, one loses the race to a migration
	// and finds it done on its next try.
	const tries, pause = 5, 100 * time.Millisecond
	for try := 1; ; try++ {
		if err = applyMigrations(ctx, db); err == nil || try == tries {
			return err
		}
		time.Sleep(pause)
	}
}

func applyMigrations(ctx context.Context, db *sql.DB) error {
	var mode string
	if err := db.QueryRowContext(ctx, `PRAGMA journal_mode`).Scan(&mode); err != nil {
		return err
	}
	if mode != "wal" {
		// In this order the mark is in the file itself, not in its log, however the process ends.
		_, err := db.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA journal_mode = WAL`, applicationID))
		if err != nil {
			return err
		}
	}
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, files)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	return err
}
