package db

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"

	"live2048/web/internal/fault"
)

const (
	// commitTimeout is queryTimeout for a whole transaction, which may be an import.
	commitTimeout   = 5 * time.Second
	postgresReaders = 8
	// versionTable is our own, so that another program's migrations are not taken for ours.
	versionTable = "live2048_versions"
)

func openPostgres(ctx context.Context, url string, faults *fault.Log) (*DB, error) {
	config, err := parsePostgres(url)
	if err != nil {
		return nil, err
	}
	hangUpAfter(ctx, config)
	if err := migratePostgres(ctx, url, config, faults); err != nil {
		return nil, err
	}
	d := &postgres{cancel: func() {}}
	// A write soon gives up waiting for a row, as its whole batch waits with it.
	// The rows of a server that has frozen or been cut off come free by themselves.
	writing := pool(config, 1, `SET lock_timeout = '30ms'; SET idle_in_transaction_session_timeout = '5s'`)
	db, err := newDB(ctx, &readers{pool: pool(config, postgresReaders, ""), timeout: queryTimeout}, writing, d, faults)
	if err != nil {
		return nil, cannotUse(url, err)
	}
	if db.peers, err = joinPeers(ctx, config, db.site, db.writer.news, faults); err != nil {
		return nil, cannotUse(url, errors.Join(err, db.Close()))
	}
	d.peers = db.peers
	return db, nil
}

// migratePostgres holds a lock, as several servers may start at the same time.
func migratePostgres(ctx context.Context, url string, config *pgx.ConnConfig, faults *fault.Log) error {
	db := pool(config, 2, "")
	defer db.Close()
	// The lock comes first, as two servers must not both create the table of versions.
	lock, err := db.Conn(ctx)
	if err == nil {
		defer lock.Close()
		_, err = lock.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, applicationID) // until the pool closes
	}
	if err != nil {
		return cannotUse(url, err)
	}
	// While a migration waits for a table, every other server's queries wait behind it.
	impatient := func(script string) string { return `SET LOCAL lock_timeout = '100ms'; ` + script }
	migrator, err := newMigrator(db, goose.DialectPostgres, "postgres", impatient, goose.WithTableName(versionTable))
	if err != nil {
		return err
	}
	stored, err := migrator.GetDBVersion(ctx)
	if err == nil && stored > schemaVersion {
		return errNewer(Describe(url), stored)
	}
	if err == nil {
		_, err = migrator.Up(ctx)
	}
	for isLocked(err) && fault.Sleep(ctx, retryEvery) {
		faults.Warn("waiting to update the database: another program, such as pg_dump, holds its tables")
		_, err = migrator.Up(ctx)
	}
	if err != nil && ctx.Err() != nil {
		return errors.New("stopped while the database was being updated: the next start goes on with that")
	} else if err != nil {
		return cannotUse(url, err)
	}
	return nil
}

// postgres is the dialect of a PostgreSQL database.
type postgres struct {
	peers  *Peers
	cancel context.CancelFunc // of the last transaction's time limit
}

func (d *postgres) begin(t *Tx, _ time.Duration) error {
	d.cancel()
	t.ctx, d.cancel = context.WithTimeout(context.Background(), commitTimeout)
	return t.Exec(`BEGIN ISOLATION LEVEL READ COMMITTED`)
}

func (*postgres) lockClause() string { return ` FOR NO KEY UPDATE` }

// saveMoves takes one round trip for all, and a second if some have clashed with another server before.
func (*postgres) saveMoves(t *Tx, moves []*write) error {
	if slices.ContainsFunc(moves, func(w *write) bool { return w.clashed }) {
		var err error
		if moves, err = withoutLocked(t, moves); err != nil {
			return err
		}
	}
	n := len(moves)
	ids, versions, times, legs := make([]int64, n), make([]int64, n), make([]int64, n), make([][]byte, n)
	for i, w := range moves {
		ids[i], versions[i], times[i], legs[i] = w.move.GameID, w.move.Version, w.move.PlayedAt, w.move.Leg
		w.err = ErrStale
	}
	saved, err := All(t, Value[int], `
		UPDATE games SET version = games.version + 1, played_at = move.played_at, leg = move.leg
		FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bytea[]) WITH ORDINALITY AS move (id, version, played_at, leg, n)
		WHERE games.id = ANY ($1) AND games.id = move.id AND games.version = move.version
		RETURNING n`, ids, versions, times, legs)
	for _, n := range saved {
		moves[n-1].err = nil
	}
	return err
}

// withoutLocked returns the moves whose games no other server has locked, and fails the rest.
func withoutLocked(t *Tx, moves []*write) ([]*write, error) {
	ids := make([]int64, len(moves))
	for i, w := range moves {
		ids[i], w.err = w.move.GameID, errClash
	}
	held, err := All(t, Value[int64], `
		SELECT id FROM games WHERE id = ANY ($1)
			AND id NOT IN (SELECT id FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED)`, ids)
	return slices.DeleteFunc(slices.Clone(moves), func(w *write) bool { return slices.Contains(held, w.move.GameID) }), err
}

func (*postgres) blame(err error) cause {
	const parentGone, shutDown, idleTooLong = "23503", "57P01", "25P03"
	const damagedData, sessionTooIdle = "XX001", "57P05"
	if _, down := errors.AsType[*pgconn.ConnectError](err); down {
		return theDatabase
	}
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch code := refused.Code; {
		case isLocked(err) || code == parentGone:
			return anotherServer
		case code == shutDown || code == idleTooLong || code == sessionTooIdle:
			return theConnection
		case isPostgresBug(err) || code == damagedData:
			return theWrite
		}
	}
	if _, broken := errors.AsType[*net.OpError](err); broken || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) {
		return theConnection
	}
	return theDatabase
}

// isLocked reports whether a statement has given up waiting for another transaction.
func isLocked(err error) bool {
	const lockNotAvailable, deadlock = "55P03", "40P01"
	refused, ok := errors.AsType[*pgconn.PgError](err)
	return ok && (refused.Code == lockNotAvailable || refused.Code == deadlock)
}

// lastingClash returns the error of a write that has been tried again in vain.
// A row's parent that stays missing is a bug, and not another server's doing.
func lastingClash(err error) error {
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok && errors.Is(err, errClash) && isPostgresBug(refused) {
		return refused
	}
	return err
}

func (*postgres) makeRoom(*Tx, error) bool { return false }

func (d *postgres) announce(players []int64) { d.peers.Changed(players...) }

func (*postgres) othersHaveWritten(*Tx) (bool, error) { return false, nil }

// isPostgresBug reports whether PostgreSQL has refused a statement for what it says.
func isPostgresBug(err error) bool {
	const badData, brokenConstraint, badStatement, raised, noPrivilege = "22", "23", "42", "P0", "42501"
	refused, ok := errors.AsType[*pgconn.PgError](err)
	return ok && refused.Code != noPrivilege && slices.Contains([]string{badData, brokenConstraint, badStatement, raised}, refused.Code[:2])
}
