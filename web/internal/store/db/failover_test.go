package db

import (
	"bufio"
	"context"
	"database/sql"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/pressly/goose/v3"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

func eventually(t *testing.T, try func() error) {
	t.Helper()
	deadline := time.Now().Add(30 * time.Second)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatal(err)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// holds returns an error unless a query for one truth value gives true.
func holds(ctx context.Context, db *DB, query string) error {
	ok, err := One(db.Read(ctx, "ask"), Value[bool], query)
	if err == nil && !ok {
		err = fmt.Errorf("false: %s", query)
	}
	return err
}

// wantNotice waits until a notice gets from one server to another.
func wantNotice(t *testing.T, from, to *DB, player int64) {
	t.Helper()
	eventually(t, func() error {
		from.Peers().Changed(player)
		ctx, cancel := context.WithTimeout(t.Context(), retryEvery)
		defer cancel()
		if news, _ := to.NextNews(ctx); !slices.Contains(news.Players, player) {
			return fmt.Errorf("the other server has heard of %+v", news)
		}
		return nil
	})
}

func TestEveryConnectionFollowsThePrimary(t *testing.T) {
	pgtest.Postgres(t) // once is enough
	t.Parallel()
	primary, ctx := pgtest.Own(t), t.Context()
	single := primary.NewDatabase(t)
	standby := primary.Standby(t)
	database := strings.Replace(single, primary.Addr(), primary.Addr()+","+standby.Addr(), 1)
	db := open(t, database)
	other := open(t, strings.Replace(single, primary.Addr(), standby.Addr()+","+primary.Addr(), 1))
	id := newGame(t, db)
	wantPlay := func(version int64) {
		t.Helper()
		eventually(t, func() error { return db.SaveMove(Move{GameID: id, Version: version, Leg: []byte{1}}) })
		eventually(t, func() error { return holds(ctx, db, `SELECT NOT pg_is_in_recovery()`) })
		wantNotice(t, db, other, 100+version)
		wantNotice(t, other, db, 200+version)
	}

	// While the primary is away, each connection is tempted by the standby.
	check(t, primary.Stop())
	for range 2 {
		wantKind(t, db.SaveMove(firstMove(id)), "save a move", true)
		wantKind(t, holds(ctx, db, `SELECT TRUE`), "ask", true)
		_, err := db.Peers().Elsewhere(ctx, []int64{1})
		wantError(t, "asking for presence", err, fault.ErrStorage)
	}
	if _, err := Open(ctx, database, fault.NewLog(nil)); err == nil || !strings.Contains(err.Error(), "only a standby answers") {
		t.Errorf("a start without the primary gives %v", err)
	}
	check(t, primary.Start())
	wantPlay(0)

	eventually(t, func() error {
		return holds(ctx, db, `SELECT EXISTS (SELECT FROM pg_stat_replication WHERE state = 'streaming')`)
	})
	check(t, primary.Stop())
	check(t, standby.Promote())
	wantPlay(1)
}

// silentHost returns a database, and the address of a host that takes connections and never answers.
func silentHost(t *testing.T) (database, host, silent string) {
	t.Helper()
	database, listener := pgtest.Postgres(t), must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { _ = listener.Close() })
	return database, must(url.Parse(database)).Host, listener.Addr().String()
}

func pingWithin(ctx context.Context, limit time.Duration, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return db.PingContext(ctx)
}

func TestASilentHostLeavesTimeForTheNext(t *testing.T) {
	t.Parallel()
	database, host, silent := silentHost(t)
	reading := pool(must(parsePostgres(strings.Replace(database, host, silent+","+host, 1))), 1, "")
	defer reading.Close()
	check(t, pingWithin(t.Context(), queryTimeout, reading))
}

func TestTheSearchForThePrimaryOutlastsAQueryAndIsRemembered(t *testing.T) {
	t.Parallel()
	database, host, silent := silentHost(t)
	_, _, other := silentHost(t)
	config := must(parsePostgres(strings.Replace(database, host, "two.test,"+host, 1) + "&connect_timeout=1"))
	config.LookupFunc = func(_ context.Context, name string) ([]string, error) {
		if name == "two.test" {
			return []string{silent, other}, nil
		}
		return []string{name}, nil
	}
	const deadline = 900 * time.Millisecond // which one silent address uses up
	reading, writing := pool(config, 1, ""), pool(config, 1, "")
	defer reading.Close()
	defer writing.Close()
	eventually(t, func() error { return pingWithin(t.Context(), deadline, reading) })
	eventually(t, func() error { return pingWithin(t.Context(), deadline, writing) })
}

func TestTheHealthCheckReadsToo(t *testing.T) {
	t.Parallel()
	db := open(t, pgtest.Database(t))
	check(t, db.Check(t.Context()))
	check(t, db.readers.pool.Close())
	wantError(t, "the check without readers", db.Check(t.Context()), fault.ErrStorage)
}

func TestAMigrationWaitsForADumpWithoutHoldingUpReads(t *testing.T) {
	t.Parallel()
	database, ctx := pgtest.Postgres(t), t.Context()
	config := must(parsePostgres(database))
	older := pool(config, 2, "")
	defer older.Close()
	must(must(newMigrator(older, goose.DialectPostgres, "postgres", strings.Clone, goose.WithTableName(versionTable))).UpTo(ctx, 9))
	dump := must(older.BeginTx(ctx, nil))
	must(dump.ExecContext(ctx, `LOCK TABLE players, games, contests, tokens IN ACCESS SHARE MODE`))

	logged, log := io.Pipe()
	defer logged.Close()
	migrated := make(chan error, 1)
	go func() {
		migrated <- migratePostgres(ctx, database, config, fault.NewLog(slog.New(slog.NewTextHandler(log, nil))))
	}()
	if line := must(bufio.NewReader(logged).ReadString('\n')); !strings.Contains(line, "pg_dump") {
		t.Errorf("the log says %q", line)
	}
	check(t, logged.Close())
	must(older.ExecContext(ctx, `SET statement_timeout = '20s'; SELECT FROM players, games, contests, tokens`))
	check(t, dump.Rollback())
	check(t, <-migrated)
}

func TestAQuietSpellCostsNoConnection(t *testing.T) {
	t.Parallel()
	database, ctx := pgtest.Postgres(t)+"&idle_session_timeout=400", t.Context()
	db, other := open(t, database), open(t, database)
	id := newGame(t, db)
	sessions := func() [4]int {
		const query = `SELECT pg_backend_pid()`
		var writer, notices int
		check(t, db.Write(ctx, "ask", func(tx *Tx) (err error) {
			writer, err = One(tx, Value[int], query)
			return err
		}))
		check(t, db.peers.db.QueryRowContext(ctx, query).Scan(&notices))
		listener := must(One(db.Read(ctx, "ask"), Value[int], `SELECT pid FROM pg_stat_activity WHERE application_name = $1`, db.peers.name))
		return [4]int{writer, notices, listener, must(One(db.Read(ctx, "ask"), Value[int], query))}
	}
	before := sessions()

	// The spell is over when PostgreSQL has ended a session that fell idle after all of these.
	canary := must(pgx.Connect(ctx, database))
	defer canary.Close(ctx)
	waiting, cancel := context.WithTimeout(ctx, 30*time.Second)
	defer cancel()
	if _, err := canary.WaitForNotification(waiting); err == nil || !strings.Contains(err.Error(), "57P05") {
		t.Fatalf("the idle session has ended with %v", err)
	}

	check(t, db.SaveMove(firstMove(id)))
	if after := sessions(); after != before {
		t.Errorf("the sessions of writer, notices, listener and reader were %v, and are %v", before, after)
	}
	wantNotice(t, other, db, 7)
}
