package db

import (
	"context"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
)

func TestAFrozenServerHoldsUpOnlyItsOwnGames(t *testing.T) {
	t.Parallel()
	database, ctx := pgtest.Postgres(t), t.Context()
	db := open(t, database)
	held, free := newGame(t, db), newGame(t, db)
	frozen := must(pgx.Connect(ctx, database))
	defer frozen.Close(ctx)
	must(frozen.Exec(ctx, `BEGIN; UPDATE site SET checked_at = 1`))
	must(frozen.Exec(ctx, `UPDATE games SET played_at = 1 WHERE id = $1`, held))

	whole, waiting, other := &write{run: raise(held)}, &write{move: firstMove(held), clashed: true}, &write{move: firstMove(free)}
	inOneBatch(t, db, whole, waiting, other)
	check(t, other.err)
	wantError(t, "a move in the held game", waiting.err, errClash)
	wantError(t, "another change to it", whole.err, errClash)

	wantError(t, "a move that has waited in vain", db.SaveMove(firstMove(held)), errClash)
	check(t, db.Check(ctx))
	must(frozen.Exec(ctx, `ROLLBACK`))
	check(t, db.SaveMove(firstMove(held)))
}

// A gate passes on what is written to it, until it is shut.
type gate struct {
	to   io.Writer
	shut *atomic.Bool
}

func (g gate) Write(b []byte) (int, error) {
	if g.shut.Load() {
		return len(b), nil
	}
	return g.to.Write(b)
}

// behindGate returns another URL of a database, which answers no more once shut is set.
func behindGate(t *testing.T, database string, shut *atomic.Bool) string {
	listener, address := must(net.Listen("tcp", "127.0.0.1:0")), must(url.Parse(database)).Host
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		_, _ = io.Copy(gate{to, shut}, from)
		_ = to.Close()
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", address); err == nil {
				go pass(far, near)
				go pass(near, far)
			}
		}
	}()
	return strings.Replace(database, address, listener.Addr().String(), 1)
}

func TestASilentDatabaseHoldsUpNoReadAndNoExit(t *testing.T) {
	t.Parallel()
	var shut atomic.Bool
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	database := behindGate(t, pgtest.Postgres(t), &shut)
	stopping, staying := must(Open(ctx, database, fault.NewLog(nil))), open(t, database)
	id := newGame(t, stopping)

	shut.Store(true)
	var reading sync.WaitGroup
	defer shut.Store(false)
	defer reading.Wait()
	reading.Go(func() {
		_, err := All(staying.Read(t.Context(), "list games"), Value[int64], `SELECT id FROM games`)
		wantKind(t, err, "list games", true)
	})
	stop()
	stopped := time.Now()
	wantKind(t, stopping.SaveMove(firstMove(id)), "save a move", true)
	check(t, stopping.Close())
	if took := time.Since(stopped); took > 5*time.Second {
		t.Errorf("the database took %v to close", took)
	}
}

func TestPeersHearOfMoreChangesThanCanBeListed(t *testing.T) {
	database := pgtest.Postgres(t)
	from, to := open(t, database), open(t, database)
	from.Peers().Changed(make([]int64, 200_000)...)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if news := must(to.NextNews(ctx)); !news.Anyone {
		t.Errorf("the other server has heard of %+v", news)
	}
}

func TestAWrongURLGetsOneLineWithoutItsPassword(t *testing.T) {
	good := pgtest.Postgres(t)
	withPassword := func(password string) string { return strings.Replace(good, pgtest.Password, password, 1) }
	for url, cause := range map[string]string{
		withPassword("hunter2"):                                                    "password authentication failed",
		strings.Replace(good, "/postgres?", "/no?", 1):                             "does not exist",
		withPassword("%zzhunter2"):                                                 "cannot be read",
		withPassword("a@hunter2"):                                                  "cannot be read",
		"postgres://me:12/hunter2@127.0.0.1/db":                                    "cannot be read",
		"postgres://127.0.0.1:12/a=hunter2@127.0.0.1/db":                           "cannot be read",
		"host=127.0.0.1 password=hunter2":                                          "cannot be read",
		strings.Replace(good, "disable", "verify-full&sslrootcert=missing.pem", 1): "missing.pem",
		"mysql://me:hunter2@127.0.0.1/db":                                          "cannot be read",
		"postgres:/me:hunter2@127.0.0.1/db":                                        "cannot be read",
	} {
		_, openErr := Open(t.Context(), url, fault.NewLog(nil))
		for _, err := range []error{openErr, Transfer(t.Context(), "games.db", url, io.Discard)} {
			if err == nil || !strings.Contains(err.Error(), cause) || strings.Contains(err.Error(), "hunter2") ||
				strings.Contains(err.Error(), pgtest.Password) || strings.Contains(err.Error(), "\n") {
				t.Errorf("%s: %v", url, err)
			}
		}
	}
}
