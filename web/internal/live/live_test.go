package live

import (
	"errors"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"live2048/game"
	"live2048/web/internal/store"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newHub(t testing.TB, database string) *Hub {
	t.Helper()
	s, err := store.Open(t.Context(), database)
	check(t, err)
	t.Cleanup(func() { check(t, s.Close()) })
	return NewHub(s)
}

func newDatabase(t testing.TB) string { return filepath.Join(t.TempDir(), "games.db") }

func openTable(t testing.TB, h *Hub, playerID int64) *Table {
	t.Helper()
	table, err := h.Open(t.Context(), playerID)
	check(t, err)
	return table
}

func newTable(t testing.TB, h *Hub) *Table {
	t.Helper()
	id, _, err := h.CreatePlayer(Setup{Size: game.Size{Rows: 8, Cols: 8}}, false)
	check(t, err)
	return openTable(t, h, id)
}

// counter is a follower that counts its wakes.
type counter struct{ atomic.Int64 }

func (c *counter) Wake() { c.Add(1) }

func TestTwoProcessesKeepOneLineOfPlay(t *testing.T) {
	database := newDatabase(t)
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
	h := newHub(t, newDatabase(t))
	table := newTable(t, h)
	before := table.View()
	check(t, h.store.Close())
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
	table := newTable(t, newHub(t, newDatabase(t)))
	var player, spectator counter
	table.Follow(&player, Player)
	table.Follow(&spectator, Spectator)
	check(t, table.Restart(t.Context(), Actor{Follower: &player}))
	if player.Load() != 1 || spectator.Load() != 1 {
		t.Errorf("the player was woken %d times and the spectator %d; want once for the arrival and once for the game",
			player.Load(), spectator.Load())
	}
	table.Leave(&player)
	if got := table.View().Audience; got != (Audience{Watchers: 1}) {
		t.Errorf("after the player left, the audience is %+v", got)
	}
}

func TestACrowdsArrivalIsNotToldOneByOne(t *testing.T) {
	table := newTable(t, newHub(t, newDatabase(t)))
	spectators := make([]counter, 2000)
	for i := range spectators {
		table.Follow(&spectators[i], Spectator)
	}
	if wakes := spectators[0].Load(); wakes > 2*crowd {
		t.Errorf("the first spectator was woken %d times", wakes)
	}
}

func TestUnusedTablesLeaveMemory(t *testing.T) {
	h := newHub(t, newDatabase(t))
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
			got, _ := view.Rendering(i%2, func() ([]byte, error) {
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
	database := newDatabase(t)
	here := newTable(t, newHub(t, database))
	there := openTable(t, newHub(t, database), here.playerID)
	start := func(table *Table, position string) {
		board, err := game.ParseBoard(position)
		check(t, err)
		check(t, table.Start(t.Context(), Actor{}, Setup{Position: &board}))
	}

	start(here, "2,0/4,0")
	start(there, "0,2/0,4")
	check(t, here.Move(t.Context(), Actor{}, game.Left))

	start(there, "0,8/0,4")
	if got := openTable(t, here.hub, here.playerID).View().Game.State().Board.String(); got != "0,8/0,4" {
		t.Errorf("opening the table again shows %s", got)
	}
}
