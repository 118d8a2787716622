package store

import (
	"context"
	"errors"
	"io"
	"net"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
)

// inOneBatch commits some writes together, and leaves each with its outcome.
func inOneBatch(t *testing.T, s *Store, jobs ...*write) {
	t.Helper()
	busy := make(chan struct{})
	var blocker sync.WaitGroup
	blocker.Go(func() {
		_ = s.writer.do(func(*tx) error {
			busy <- struct{}{}
			<-busy
			return nil
		})
	})
	<-busy
	for _, job := range jobs {
		job.done.Add(1)
		s.writer.queue <- job
	}
	close(busy)
	blocker.Wait()
	for _, job := range jobs {
		job.done.Wait()
	}
}

func TestABadWriteSparesItsBatch(t *testing.T) {
	s := open(t, newPostgres(t))
	first, second := newPlayer(t, s), newPlayer(t, s)
	whole, plain := &write{run: func(t *tx) error { return t.updateGame(moved(first)) }}, &write{move: moved(second)}
	bad := &write{run: func(t *tx) error { return t.exec(`UPDATE players SET name = $1`, "\x00") }}
	inOneBatch(t, s, whole, bad, plain)

	check(t, errors.Join(whole.err, plain.err))
	if bad.err == nil || seatOf(t, s, first.PlayerID).Game.Version != 1 || seatOf(t, s, second.PlayerID).Game.Version != 1 {
		t.Errorf("the bad write returned %v, or the others are not stored once each", bad.err)
	}
}

func TestAFrozenServerHoldsUpOnlyItsOwnGames(t *testing.T) {
	database, ctx := newPostgres(t), t.Context()
	s := open(t, database)
	held, free := play(t, s, newPlayer(t, s), 1), play(t, s, newPlayer(t, s), 1)
	frozen := must(pgx.Connect(ctx, database))
	defer frozen.Close(ctx)
	must(frozen.Exec(ctx, `BEGIN; UPDATE site SET checked_at = 1`))
	must(frozen.Exec(ctx, `UPDATE games SET played_at = 1 WHERE id = $1`, held.ID))

	waiting, other := &write{move: moved(held), clashed: true}, &write{move: moved(free)}
	whole := &write{run: func(t *tx) error { return t.updateGame(held) }}
	inOneBatch(t, s, whole, waiting, other)
	check(t, other.err)
	wantError(t, "a move in the held game", waiting.err, errClash)
	wantError(t, "another change to it", whole.err, errClash)

	wantError(t, "a move that has waited in vain", s.Save(held, moved(held)), errClash)
	check(t, s.Check())
	must(frozen.Exec(ctx, `ROLLBACK`))
	play(t, s, held, 1)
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
	database := behindGate(t, newPostgres(t), &shut)
	stopping, staying := must(Open(ctx, database)), open(t, database)
	g := newPlayer(t, stopping)

	shut.Store(true)
	var reading sync.WaitGroup
	defer shut.Store(false)
	defer reading.Wait()
	reading.Go(func() {
		if _, err := staying.Shortlisted(t.Context()); err == nil {
			t.Error("a silent database was read")
		}
	})
	stop()
	stopped := time.Now()
	if stopping.Save(g, moved(g)) == nil {
		t.Error("a move was stored in a silent database")
	}
	check(t, stopping.Close())
	if took := time.Since(stopped); took > 5*time.Second {
		t.Errorf("the store took %v to close", took)
	}
}

func TestPeersHearOfMoreChangesThanCanBeListed(t *testing.T) {
	database := newPostgres(t)
	from, to := open(t, database), open(t, database)
	from.Peers().Changed(make([]int64, 200_000)...)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	if changes := must(to.NextChanges(ctx)); !changes.Anyone {
		t.Errorf("the other server has heard of %+v", changes)
	}
}

func TestTransferRefusesADatabaseThatIsBeingServed(t *testing.T) {
	database, file := newPostgres(t), newFile(t)
	open(t, file)
	open(t, database)
	if err := Transfer(t.Context(), file, database, io.Discard); err == nil || !strings.Contains(err.Error(), "a server is running") {
		t.Errorf("the transfer returned %v", err)
	}
}
