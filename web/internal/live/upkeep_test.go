package live

import (
	"database/sql"
	"sync"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/pgtest"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(30 * time.Second); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain until %s", what)
		}
	}
}

func runningHub(t *testing.T, database string) *Hub {
	h := newHub(t, database)
	var running sync.WaitGroup
	running.Go(func() { h.Run(t.Context()) })
	t.Cleanup(running.Wait)
	return h
}

func TestATableCatchesUpOnNewsThatItCouldNotRead(t *testing.T) {
	database := newDatabase(t)
	playing, hub := newTable(t, newHub(t, database)), newHub(t, database)
	watching := openTable(t, hub, playing.playerID)
	for _, d := range game.Directions() {
		_ = playing.Move(t.Context(), Actor{}, d) // some may be blocked
	}
	db, err := sql.Open("sqlite", database)
	check(t, err)
	defer db.Close()

	_, err = db.Exec(`ALTER TABLE players RENAME TO away`)
	check(t, err)
	if watching.catchUp(t.Context()) == nil {
		t.Fatal("the seat was read during the fault")
	}
	hub.mend(t.Context())
	_, err = db.Exec(`ALTER TABLE away RENAME TO players`)
	check(t, err)
	hub.mend(t.Context())
	if got, want := watching.View().Game.Version, playing.View().Game.Version; got != want || want == 0 {
		t.Errorf("the table is at version %d, want %d", got, want)
	}
}

func TestAutoplayCanBeStoppedFromAnotherServer(t *testing.T) {
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	t.Cleanup(instance.Remove)
	database := instance.NewDatabase(t)
	here := newTable(t, runningHub(t, database))
	there := openTable(t, runningHub(t, database), here.playerID)
	here.Follow(&counter{}, Player)
	there.Follow(&counter{}, Player)

	stopped := make(chan struct{})
	here.swapAutoplay(nil, &autoplay{perSecond: 2, stop: func() { close(stopped) }}, nil)
	eventually(t, "the other server shows the autoplay", func() bool { return there.View().Autoplay == 2 })
	there.StopAutoplay(nil)
	eventually(t, "it has ended", func() bool { return there.View().Autoplay == 0 })
	<-stopped
}
