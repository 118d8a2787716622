package live

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/db"
	"live2048/web/internal/store/storetest"
)

// A faulty follower panics whenever it is woken.
type faulty struct{ counter }

func (f *faulty) Wake() {
	f.Add(1)
	panic("a bug")
}

func awaitPanic(t *testing.T, s *storetest.Store, op string) {
	t.Helper()
	line := fmt.Sprintf(`msg=panic during=%q error="panic: a bug" stack=`, op)
	eventually(t, "the log has "+line, func() bool { return strings.Contains(s.Logged(), line) })
}

func TestBackgroundWorkOutlivesAPanic(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	race := s.RunningRace(storetest.Roomy, aMinute, "Ada", "Bo")
	var fixed atomic.Bool
	run(t, NewHub(s.DB, s.Store, func() play.Time {
		if !fixed.Load() {
			panic("a bug")
		}
		return s.Now()
	}, s.Faults), nil)

	awaitPanic(t, s, "meet deadlines")
	fixed.Store(true)
	s.SetClock(race.EndsAt)
	decided(t, s, race.Key)
}

func TestATableOutlivesAPanicOverNews(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	table := newTable(t, hubOn(s))
	table.Broadcast.Follow(&faulty{}, Role{})
	run(t, table.hub, nil)
	for _, name := range []string{"Ada", "Bo"} {
		check(t, s.SetProfile(t.Context(), table.playerID, name, false))
		eventually(t, "the table shows "+name, func() bool { return table.View().Name == name })
		awaitPanic(t, s, "update a table")
	}
}

func TestATableOutlivesAPanicInACrowd(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	table := newTable(t, hubOn(s))
	followers := make([]faulty, manyFollowers)
	for i := range followers {
		table.Broadcast.Follow(&followers[i], Role{})
	}
	check(t, table.Restart(t.Context(), Actor{}))
	awaitPanic(t, s, "wake many followers")
	check(t, table.Restart(t.Context(), Actor{}))
}

func TestAPanicOverAutoplayLosesNoOtherNews(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	table := newTable(t, hubOn(s))
	check(t, s.SetProfile(t.Context(), table.playerID, "Ada", false))
	table.hub.applyNews(t.Context(), db.News{Stops: []int64{table.playerID}, Players: []int64{table.playerID}}, func(int64) { panic("a bug") })
	awaitPanic(t, s, "stop autoplay")
	if name := table.View().Name; name != "Ada" {
		t.Errorf("the table shows the name %q", name)
	}
}
