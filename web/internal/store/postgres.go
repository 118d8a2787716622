package store

import (
	"context"
	"database/sql/driver"
	"errors"
	"io"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/pressly/goose/v3"
)

const (
	// commitTime is answerTime for a whole transaction, which may be an import.
	commitTime      = 5 * time.Second
	postgresReaders = 8
	// versionTable is our own, so that another program's migrations are not taken for ours.
	versionTable = "live2048_versions"
)

func openPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := parsePostgres(url)
	if err != nil {
		return nil, err
	}
	hangUpAfter(ctx, config)
	if err := migratePostgres(ctx, url, config); err != nil {
		return nil, err
	}
	d := &postgres{cancel: func() {}}
	// A write soon gives up waiting for a row, as its whole batch waits with it.
	// The rows of a server that has frozen or been cut off come free by themselves.
	writing := pool(config, 1, `SET lock_timeout = '30ms'; SET idle_in_transaction_session_timeout = '5s'`)
	s, err := newStore(ctx, &readers{db: pool(config, postgresReaders, ""), timeout: answerTime}, writing, d)
	if err != nil {
		return nil, cannotUse(url, err)
	}
	if s.peers, err = joinPeers(ctx, config, s.site, s.writer.changes); err != nil {
		return nil, cannotUse(url, errors.Join(err, s.Close()))
	}
	d.peers = s.peers
	return s, nil
}

// migratePostgres takes turns with servers that start at the same time.
func migratePostgres(ctx context.Context, url string, config *pgx.ConnConfig) error {
	db := pool(config, 2, "")
	defer db.Close()
	// Held from before the first look, as even making the table of versions is a race.
	turn, err := db.Conn(ctx)
	if err == nil {
		defer turn.Close()
		_, err = turn.ExecContext(ctx, `SELECT pg_advisory_lock($1)`, applicationID) // until the pool closes
	}
	if err != nil {
		return cannotUse(url, err)
	}
	migrator, err := newMigrator(db, goose.DialectPostgres, "postgres", strings.Clone, goose.WithTableName(versionTable))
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
	if err != nil {
		return cannotUse(url, err)
	}
	return nil
}

// postgres is the dialect of a PostgreSQL database.
type postgres struct {
	peers  *Peers
	cancel context.CancelFunc // of the last transaction's time limit
}

func (d *postgres) begin(t *tx, _ time.Duration) error {
	d.cancel()
	t.ctx, d.cancel = context.WithTimeout(context.Background(), commitTime)
	return t.exec(`BEGIN ISOLATION LEVEL READ COMMITTED`)
}

// saveMoves takes one round trip for all, and a second if some have met another server before.
func (*postgres) saveMoves(t *tx, moves []*write) error {
	if slices.ContainsFunc(moves, func(w *write) bool { return w.clashed }) {
		var err error
		if moves, err = unheld(t, moves); err != nil {
			return err
		}
	}
	n := len(moves)
	ids, versions, times, legs := make([]int64, n), make([]int64, n), make([]int64, n), make([][]byte, n)
	for i, w := range moves {
		ids[i], versions[i], times[i], legs[i] = w.move.ID, w.move.Version, int64(w.move.PlayedAt), w.move.Leg.Bytes()
		w.err = ErrStale
	}
	saved, err := collect(t.ctx, t, scanOne[int], `
		UPDATE games SET version = games.version + 1, played_at = move.played_at, leg = move.leg
		FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bytea[]) WITH ORDINALITY AS move (id, version, played_at, leg, n)
		WHERE games.id = ANY ($1) AND games.id = move.id AND games.version = move.version
		RETURNING n`, ids, versions, times, legs)
	for _, n := range saved {
		moves[n-1].err = nil
	}
	return err
}

// unheld returns the moves whose games no other server holds, and fails the rest.
func unheld(t *tx, moves []*write) ([]*write, error) {
	ids := make([]int64, len(moves))
	for i, w := range moves {
		ids[i], w.err = w.move.ID, errClash
	}
	held, err := collect(t.ctx, t, scanOne[int64], `
		SELECT id FROM games WHERE id = ANY ($1)
			AND id NOT IN (SELECT id FROM games WHERE id = ANY ($1) FOR NO KEY UPDATE SKIP LOCKED)`, ids)
	return slices.DeleteFunc(slices.Clone(moves), func(w *write) bool { return slices.Contains(held, w.move.ID) }), err
}

func (*postgres) blame(err error) cause {
	const lockTimeout, deadlock, parentGone, shutDown, idleTooLong = "55P03", "40P01", "23503", "57P01", "25P03"
	const badData, brokenConstraint = "22", "23"
	if _, down := errors.AsType[*pgconn.ConnectError](err); down {
		return theDatabase
	}
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		switch code := refused.Code; {
		case code == lockTimeout || code == deadlock || code == parentGone:
			return anotherServer
		case code == shutDown || code == idleTooLong:
			return theConnection
		case strings.HasPrefix(code, badData) || strings.HasPrefix(code, brokenConstraint):
			return theWrite
		}
	}
	if _, broken := errors.AsType[*net.OpError](err); broken || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF) {
		return theConnection
	}
	return theDatabase
}

func (d *postgres) announce(players []int64) { d.peers.Changed(players...) }

func (*postgres) othersHaveWritten(*tx) bool { return false }
