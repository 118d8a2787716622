package feed

import (
	"context"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/live"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/storetest"
)

func TestMain(m *testing.M) { pgtest.RunOnBoth(m) }

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

// A faulty follower counts its wakes, and panics at each.
type faulty struct{ atomic.Int64 }

func (f *faulty) Wake() {
	f.Add(1)
	panic("a bug")
}

func TestAFeedOutlivesAPanic(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	race := s.RunningRace(storetest.Roomy, contest.Goal{Length: time.Minute}, "Ada", "Bo")
	feed, err := NewRaces(s.Store, s.Now, s.Faults).Open(t.Context(), race.Key)
	if err != nil {
		t.Fatal(err)
	}
	defer feed.Close()
	var follower faulty
	feed.Follow(&follower)

	g := s.Play(race.Entrants[0].Game, 1)
	eventually(t, "the panic is logged", func() bool { return strings.Contains(s.Logged(), `msg=panic during="read a feed"`) })
	s.Play(g, 1)
	eventually(t, "the feed tells of the next move", func() bool { return follower.Load() == 2 })
}

func TestProposingPlayersOutlivesAPanic(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	var clock faulty
	lobbies := NewLobbies(live.NewHub(s.DB, s.Store, s.Now, s.Faults), s.Store, func() play.Time {
		clock.Wake()
		return 0
	}, s.Faults)
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { lobbies.Run(ctx) })
	defer running.Wait()
	defer stop()
	eventually(t, "it has tried again", func() bool { return clock.Load() >= 2 })
}
