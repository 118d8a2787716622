package live

import (
	"testing"

	"live2048/web/internal/pgtest"
	"live2048/web/internal/store/storetest"
)

func TestATableCatchesUpOnNewsThatItCouldNotRead(t *testing.T) {
	database, ctx := pgtest.Database(t), t.Context()
	s, hub := storetest.Open(t, database), newHub(t, database)
	g := s.NewPlayer(storetest.Roomy)
	watching := openTable(t, hub, g.PlayerID)
	g = s.Play(g, 3)

	s.Exec(`ALTER TABLE players RENAME TO away`)
	if watching.catchUp(ctx) == nil || hub.reloadStale(ctx) == nil {
		t.Fatal("the player was read during the fault")
	}
	s.Exec(`ALTER TABLE away RENAME TO players`)
	check(t, hub.reloadStale(ctx))
	if got := watching.View().Game.Version; got != g.Version {
		t.Errorf("the table is at version %d, want %d", got, g.Version)
	}
}

func TestAutoplayCanBeStoppedFromAnotherServer(t *testing.T) {
	database := pgtest.Postgres(t)
	here := newTable(t, newHub(t, database))
	there := openTable(t, newHub(t, database), here.playerID)
	var autoplay counter
	run(t, here.hub, func(playerID int64) {
		if playerID == here.playerID {
			here.Broadcast.Leave(&autoplay)
		}
	})
	run(t, there.hub, func(int64) { t.Error("the server that asked was asked itself") })
	here.Broadcast.Follow(&counter{}, AsPlayer)
	there.Broadcast.Follow(&counter{}, AsPlayer)

	here.Broadcast.Follow(&autoplay, Role{Autoplay: 2})
	eventually(t, "the other server shows the autoplay", func() bool { return there.View().Autoplay == 2 })
	there.hub.StopAutoplayElsewhere(here.playerID)
	eventually(t, "it has ended", func() bool { return here.View().Autoplay == 0 && there.View().Autoplay == 0 })
}
