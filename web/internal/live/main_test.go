package live

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/storetest"
)

func TestMain(m *testing.M) { pgtest.RunOnBoth(m) }

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func hubOn(s *storetest.Store) *Hub { return NewHub(s.DB, s.Store, s.Now, s.Faults) }

func newHub(t *testing.T, database string) *Hub { return hubOn(storetest.Open(t, database)) }

// run does a hub's background work until stop is called, or the test ends.
func run(t *testing.T, h *Hub, stopAutoplay func(playerID int64)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { h.Run(ctx, stopAutoplay) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

func openTable(t testing.TB, h *Hub, playerID int64) *Table {
	t.Helper()
	table, err := h.Open(t.Context(), playerID)
	check(t, err)
	return table
}

func newTable(t testing.TB, h *Hub) *Table {
	t.Helper()
	id, _, err := h.CreatePlayer(t.Context(), play.Setup{Size: game.Size{Rows: 8, Cols: 8}}, false)
	check(t, err)
	return openTable(t, h, id)
}

// counter is a follower that counts its wakes.
type counter struct{ atomic.Int64 }

func (c *counter) Wake() { c.Add(1) }
