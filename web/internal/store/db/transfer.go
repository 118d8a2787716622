package db

import (
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"live2048/web/internal/fault"
)

// siteTables lists what a site consists of, each table after those that it refers to.
var siteTables = []string{
	"site", "players", "tokens", "games", "legs", "reviews", "leaderboard_entries",
	"contests", "daily_attempts", "entrants", "coach_ghosts", "challenges", "events", "members", "totals",
	"puzzle_tries", "finished_lessons", "repeats",
	"splits", "checks", "reports",
}

// temporaryTables are not copied. Their rows are short-lived, or are made by triggers.
var temporaryTables = []string{"lobby_candidates", "presence", "receipts", "polls", "leaderboard_counts"}

// Transfer copies the site in a SQLite file into an empty PostgreSQL database,
// all or nothing, and checks the copy before it commits. It only reads the file.
func Transfer(ctx context.Context, file, url string, progress io.Writer) error {
	if IsURL(file) {
		return errors.New("migrate copies from a SQLite file: name it with --db")
	}
	if isFileInUse(file) {
		return fmt.Errorf("%s is in use: stop the server, so that no move stays behind, and run this again", file)
	}
	config, err := parsePostgres(url)
	if err != nil {
		return err
	}
	target, err := pgx.ConnectConfig(ctx, config)
	if err != nil {
		return cannotUse(url, err)
	}
	defer target.Close(ctx)
	if err := checkEmpty(ctx, target, url); err != nil {
		return err
	}

	folder, err := os.MkdirTemp("", "live2048-migrate-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	source, err := snapshot(ctx, file, filepath.Join(folder, "games.db"))
	if err != nil {
		return err
	}
	defer source.Close()

	if err := migratePostgres(ctx, url, config, fault.NewLog(nil)); err != nil {
		return err
	}
	fmt.Fprintf(progress, "Copying %s to %s\n", file, Describe(url))
	err = pgx.BeginFunc(ctx, target, func(into pgx.Tx) error { return copySite(ctx, source.readers.pool, into, url, progress) })
	if err != nil {
		return fmt.Errorf("nothing was copied: %w", err)
	}
	fmt.Fprintln(progress, "Done. Start the servers with that URL as --db; cookies and links keep working.")
	return nil
}

// snapshot opens a copy of a file as it is at one moment, upgraded to today's schema.
func snapshot(ctx context.Context, file, copied string) (*DB, error) {
	if err := checkExisting(file); err != nil {
		return nil, err
	}
	if stored, err := storedVersion(ctx, file); err == nil && stored > schemaVersion {
		return nil, errNewer(file, stored)
	}
	if err := Backup(ctx, file, copied); err != nil {
		return nil, err
	}
	return openFile(ctx, copied, fault.NewLog(nil))
}

// A querier is a connection or a transaction.
type querier interface {
	Query(ctx context.Context, query string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, query string, args ...any) pgx.Row
}

// checkEmpty allows no tables but ours, and no players in them.
func checkEmpty(ctx context.Context, target querier, url string) error {
	rows, _ := target.Query(ctx, `SELECT tablename FROM pg_tables WHERE schemaname = current_schema()`) // CollectRows reports its error
	tables, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil {
		return cannotUse(url, err)
	}
	ours := slices.Contains(tables, versionTable)
	for _, table := range tables {
		used := !ours || !slices.Contains(slices.Concat(siteTables, temporaryTables, []string{versionTable}), table)
		if !used && table == "players" {
			if err := target.QueryRow(ctx, `SELECT EXISTS (SELECT FROM players)`).Scan(&used); err != nil {
				return cannotUse(url, err)
			}
		}
		if used {
			return fmt.Errorf("%s holds data already, in the table %q: name an empty database", Describe(url), table)
		}
	}
	return nil
}

// checkNoServer refuses a database with a server on it, which would go on under the site's old name.
func checkNoServer(ctx context.Context, target querier, url string) error {
	var site string
	var served bool
	err := target.QueryRow(ctx, `SELECT name FROM site`).Scan(&site)
	if err == nil {
		err = target.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_stat_activity WHERE starts_with(application_name, $1))`,
			serverPrefix(site)).Scan(&served)
	}
	if served {
		return fmt.Errorf("a server is running on %s: stop it first", Describe(url))
	}
	return err
}

func copySite(ctx context.Context, source *sql.DB, into pgx.Tx, url string, progress io.Writer) error {
	// A server may have been started on the target meanwhile.
	if _, err := into.Exec(ctx, `LOCK `+strings.Join(siteTables, ", ")); err != nil {
		return err
	}
	if err := checkEmpty(ctx, into, url); err != nil {
		return err
	}
	if err := checkNoServer(ctx, into, url); err != nil {
		return err
	}
	if _, err := into.Exec(ctx, `DELETE FROM site; DELETE FROM contests`); err != nil {
		return err
	}
	for _, table := range siteTables {
		if err := copyTable(ctx, source, into, table, progress); err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
	}
	// Ids are never reused, not even those of rows that are gone.
	for _, table := range []string{"players", "games"} {
		var last int64
		err := source.QueryRowContext(ctx, `SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = $1`, table).Scan(&last)
		if err == nil {
			_, err = into.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, 'id'), $2 + 1::bigint, false)`, table, last)
		}
		if err != nil {
			return err
		}
	}
	_, err := into.Exec(ctx, `ANALYZE `+strings.Join(siteTables, ", "))
	return err
}

// copyTable copies a table, and reads it back to compare.
func copyTable(ctx context.Context, source *sql.DB, into pgx.Tx, table string, progress io.Writer) error {
	const reportEvery = 200_000
	layout, err := into.Prepare(ctx, "", `SELECT * FROM `+table)
	if err != nil {
		return err
	}
	var columns []string
	for _, field := range layout.Fields {
		columns = append(columns, field.Name)
	}
	query := `SELECT ` + strings.Join(columns, ", ") + ` FROM ` + table //nolint:gosec // the names are those of our schema
	rows, err := source.QueryContext(ctx, query)
	if err != nil {
		return err
	}
	defer rows.Close()

	var sent digest
	_, err = into.CopyFrom(ctx, pgx.Identifier{table}, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		values, targets := make([]any, len(columns)), make([]any, len(columns))
		for i := range values {
			targets[i] = &values[i]
		}
		err := rows.Scan(targets...)
		for i, field := range layout.Fields {
			if field.DataTypeOID == pgtype.BoolOID {
				values[i] = values[i] != int64(0)
			}
		}
		if sent.add(values); sent.rows%reportEvery == 0 {
			fmt.Fprintf(progress, "  %s: %d rows so far\n", table, sent.rows)
		}
		return values, err
	}))
	if err != nil {
		return err
	}

	stored, err := digestOf(ctx, into, query)
	if err == nil && stored != sent {
		err = fmt.Errorf("the copy differs from the source (%d rows of %d)", stored.rows, sent.rows)
	}
	if err == nil {
		fmt.Fprintf(progress, "  %s: %d rows copied and checked\n", table, sent.rows)
	}
	return err
}

// A digest sums up rows, in whatever order they come.
type digest struct {
	rows int64
	sum  uint64
}

func (d *digest) add(values []any) {
	hash := sha256.Sum256(fmt.Appendf(nil, "%#v", values))
	d.rows++
	d.sum += binary.BigEndian.Uint64(hash[:])
}

func digestOf(ctx context.Context, from querier, query string) (d digest, err error) {
	rows, err := from.Query(ctx, query)
	if err != nil {
		return d, err
	}
	defer rows.Close()
	for rows.Next() {
		values, err := rows.Values()
		if err != nil {
			return d, err
		}
		d.add(values)
	}
	return d, rows.Err()
}
