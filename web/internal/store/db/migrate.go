package db

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"
	"regexp"

	"github.com/pressly/goose/v3"
)

// schemaVersion is the number of the last migration.
const schemaVersion = 18

// The migrations are numbered from 1, and serve both databases. They use
// PostgreSQL's types. What only one of the two needs stands in a comment that
// starts with its name.
//
//go:embed migrations/*.sql
var migrations embed.FS

// newMigrator returns the migrations for the database of that name.
func newMigrator(db *sql.DB, dialect goose.Dialect, name string, translate func(string) string, options ...goose.ProviderOption) (*goose.Provider, error) {
	files, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return nil, err
	}
	own := regexp.MustCompile(`(?s)/\*` + name + `\s(.*?)\*/`)
	for i, file := range files {
		script, err := migrations.ReadFile(file)
		if err != nil {
			return nil, err
		}
		up := func(ctx context.Context, tx *sql.Tx) error {
			_, err := tx.ExecContext(ctx, translate(own.ReplaceAllString(string(script), "$1")))
			return err
		}
		options = append(options, goose.WithGoMigrations(goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: up}, nil)))
	}
	return goose.NewProvider(dialect, db, nil, options...)
}

func errNewer(database string, stored int64) error {
	return fmt.Errorf("%s was written by a newer live2048 (schema %d, this one knows %d): upgrade live2048, or name another database with --db",
		database, stored, schemaVersion)
}
