package store

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	"github.com/pressly/goose/v3"
)

const (
	// answerTime is how long PostgreSQL may take over a connection or a row, before it counts as down.
	answerTime = 3 * time.Second
	// commitTime is the same for a whole transaction, which may be an import.
	commitTime      = 10 * time.Second
	postgresReaders = 8
	// versionTable is our own, so that another program's migrations are not taken for ours.
	versionTable = "live2048_versions"
)

// Describe names a database for people, without its password.
func Describe(database string) string {
	if !isURL(database) {
		return database
	}
	config, err := parsePostgres(database)
	if err != nil {
		return "PostgreSQL"
	}
	address := net.JoinHostPort(config.Host, strconv.Itoa(int(config.Port)))
	return fmt.Sprintf("the PostgreSQL database %q at %s", cmp.Or(config.Database, config.User), address)
}

// parsePostgres never repeats the URL, as a broken one can have its password anywhere.
func parsePostgres(url string) (*pgx.ConnConfig, error) {
	scheme, rest, _ := strings.Cut(url, "://")
	config, err := pgx.ParseConfig(url)
	// An @ after a slash, or a second one, is the end of a password that was not encoded.
	authority, tail := rest, ""
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		authority, tail = rest[:end], rest[end:]
	}
	misread := strings.Count(authority, "@") > 1 || (strings.Contains(tail, "@") && !strings.Contains(tail, "="))
	if err != nil || misread || (scheme != "postgres" && scheme != "postgresql") {
		return nil, errors.New("the database URL cannot be read: write postgres://USER:PASSWORD@HOST:PORT/NAME, " +
			"with any of @ / ? # % in the password percent-encoded")
	}
	config.ConnectTimeout = cmp.Or(config.ConnectTimeout, answerTime)
	config.RuntimeParams["application_name"] = cmp.Or(config.RuntimeParams["application_name"], "live2048")
	return config, nil
}

// with returns a copy of config whose connections have some settings, given as names and values in turn.
func with(config *pgx.ConnConfig, settings ...string) *pgx.ConnConfig {
	config = config.Copy()
	for pair := range slices.Chunk(settings, 2) {
		config.RuntimeParams[pair[0]] = pair[1]
	}
	return config
}

func pool(config *pgx.ConnConfig, conns int) *sql.DB {
	// Every query has its index. A plan made while a table was small must not scan it once it is large.
	db := stdlib.OpenDB(*with(config, "enable_seqscan", "off", "jit", "off"))
	db.SetMaxOpenConns(conns)
	db.SetMaxIdleConns(conns)
	return db
}

// cannotUse puts a failure of PostgreSQL's on one line.
func cannotUse(url string, err error) error {
	cause := err.Error()
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		cause = refused.Message
	} else if failed, ok := errors.AsType[*net.OpError](err); ok {
		cause = failed.Err.Error()
	}
	return fmt.Errorf("cannot use %s (%s): check the URL, and that PostgreSQL is running", Describe(url), strings.Join(strings.Fields(cause), " "))
}

func openPostgres(ctx context.Context, url string) (*Store, error) {
	config, err := parsePostgres(url)
	if err != nil {
		return nil, err
	}
	if err := migratePostgres(ctx, url, config); err != nil {
		return nil, err
	}
	d := &postgres{cancel: func() {}}
	// Two servers that wait for each other's rows give way long before PostgreSQL would look for a deadlock.
	writing := pool(with(config, "lock_timeout", "100ms", "idle_in_transaction_session_timeout", "10s"), 1)
	s, err := newStore(ctx, &readers{db: pool(config, postgresReaders), timeout: answerTime}, writing, d)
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
	db := pool(config, 2)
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
	t.ctx, d.cancel = context.WithTimeout(context.Background(), commitTime) //nolint:gosec // called by the next transaction
	return t.exec(`BEGIN ISOLATION LEVEL READ COMMITTED`)
}

// saveMoves takes one round trip for all.
func (*postgres) saveMoves(t *tx, moves []*write) error {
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

// isWorthRetrying takes a clash with another server, and a connection that was lost while it lay idle.
func (*postgres) isWorthRetrying(err error) bool {
	const lockTimeout, deadlock, shutDown = "55P03", "40P01", "57P01"
	if _, down := errors.AsType[*pgconn.ConnectError](err); down {
		return false
	}
	if refused, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refused.Code == lockTimeout || refused.Code == deadlock || refused.Code == shutDown
	}
	_, broken := errors.AsType[*net.OpError](err)
	return broken || errors.Is(err, driver.ErrBadConn) || errors.Is(err, io.ErrUnexpectedEOF)
}

func (d *postgres) announce(players []int64) { d.peers.Changed(players...) }

func (*postgres) othersHaveWritten(*tx) bool { return false }
