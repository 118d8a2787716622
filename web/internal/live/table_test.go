package live

import (
	"errors"
	"sync"
	"sync/atomic"
	"testing"

	"live2048/game"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
)

func TestTwoProcessesKeepOneLineOfPlay(t *testing.T) {
	database := pgtest.Database(t)
	first := newTable(t, newHub(t, database))
	second := openTable(t, newHub(t, database), first.playerID)

	var played atomic.Int64
	var wg sync.WaitGroup
	for _, table := range []*Table{first, first, second} {
		wg.Go(func() {
			for i := range 60 {
				switch err := table.Move(t.Context(), Actor{}, game.Direction(i%4)); {
				case err == nil:
					played.Add(1)
				case !errors.Is(err, game.ErrBlocked):
					t.Error(err)
				}
			}
		})
	}
	wg.Wait()

	stored := openTable(t, newHub(t, database), first.playerID).View().Game.State()
	if int64(stored.Moves) != played.Load() || stored.Moves < 100 {
		t.Errorf("%d moves were played, and %d stored", played.Load(), stored.Moves)
	}
}

func TestAFailedCommitShowsNothing(t *testing.T) {
	h := newHub(t, pgtest.Database(t))
	table := newTable(t, h)
	before := table.View()
	check(t, h.db.Close())
	for _, d := range game.Directions() {
		if err := table.Move(t.Context(), Actor{}, d); err == nil {
			t.Errorf("%v was played without a database", d)
		}
	}
	if table.View() != before {
		t.Error("a move that was not stored was shown")
	}
}

func TestFollowersAreWokenExceptTheOneWhoActs(t *testing.T) {
	table := newTable(t, newHub(t, pgtest.Database(t)))
	var player, spectator counter
	table.Broadcast.Follow(&player, AsPlayer)
	table.Broadcast.Follow(&spectator, AsSpectator)
	check(t, table.Restart(t.Context(), Actor{Follower: &player}))
	if player.Load() != 1 || spectator.Load() != 1 {
		t.Errorf("the player was woken %d times and the spectator %d; want once for the arrival and once for the game",
			player.Load(), spectator.Load())
	}
	table.Broadcast.Leave(&player)
	if got := table.View().Audience; got != (Audience{Watchers: 1}) {
		t.Errorf("after the player left, the audience is %+v", got)
	}
}

func TestACrowdsArrivalIsNotToldOneByOne(t *testing.T) {
	table := newTable(t, newHub(t, pgtest.Database(t)))
	spectators := make([]counter, 2000)
	for i := range spectators {
		table.Broadcast.Follow(&spectators[i], AsSpectator)
	}
	if wakes := spectators[0].Load(); wakes > 2*manyFollowers {
		t.Errorf("the first spectator was woken %d times", wakes)
	}
}

func TestUnusedTablesLeaveMemory(t *testing.T) {
	h := newHub(t, pgtest.Database(t))
	table := newTable(t, h)
	if openTable(t, h, table.playerID) != table {
		t.Error("one player has two tables")
	}
	if _, err := h.Open(t.Context(), table.playerID+1); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("opening nobody's table: %v", err)
	}
	table.Close()
	table.Close()
	if h.Len() != 0 {
		t.Errorf("%d tables are left", h.Len())
	}
}

func TestAViewIsRenderedOncePerKey(t *testing.T) {
	var view View
	var renders atomic.Int64
	var wg sync.WaitGroup
	for i := range 20 {
		wg.Go(func() {
			got, _ := Once(&view.Renderings, i%2, func() ([]byte, error) {
				renders.Add(1)
				return []byte{byte(i % 2)}, nil
			})
			if got[0] != byte(i%2) {
				t.Errorf("key %d got %v", i%2, got)
			}
		})
	}
	wg.Wait()
	if renders.Load() != 2 {
		t.Errorf("rendered %d times for two keys", renders.Load())
	}
}

func TestAKeyIsJudgedByTheStoredBoard(t *testing.T) {
	database := pgtest.Database(t)
	here := newTable(t, newHub(t, database))
	there := openTable(t, newHub(t, database), here.playerID)
	start := func(table *Table, position string) {
		board, err := game.ParseBoard(position)
		check(t, err)
		check(t, table.Start(t.Context(), Actor{}, play.Setup{Position: &board}, true))
	}

	start(here, "2,0/4,0")
	start(there, "0,2/0,4")
	check(t, here.Move(t.Context(), Actor{}, game.Left))

	start(there, "0,8/0,4")
	if got := openTable(t, here.hub, here.playerID).View().Game.State().Board.String(); got != "0,8/0,4" {
		t.Errorf("opening the table again shows %s", got)
	}
}

func TestABlockedKeyDoesNotWaitForTheWriter(t *testing.T) {
	h := newHub(t, pgtest.Database(t))
	table := newTable(t, h)
	board, err := game.ParseBoard("2,0/4,0")
	check(t, err)
	check(t, table.Start(t.Context(), Actor{}, play.Setup{Position: &board}, true))

	before := h.db.Stats().Commits
	for range 10 {
		if err := table.Move(t.Context(), Actor{}, game.Left); !errors.Is(err, game.ErrBlocked) {
			t.Fatalf("got %v, want a blocked key", err)
		}
	}
	if commits := h.db.Stats().Commits - before; commits != 0 {
		t.Errorf("ten blocked keys took %d commits", commits)
	}
}
