package e2e

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

// testStorageFault plays through a fault that begin starts and its result ends.
func testStorageFault(t *testing.T, begin func(*server) (end func())) {
	t.Helper()
	s := startServer(t)
	player, watchPath := s.playingBot()
	socket, spectator := player.dial("/ws"), s.bot().dial(watchPath+"/ws")
	before := socket.play(5)
	expectSame(t, "/healthz before the fault", player.get("/healthz").status, http.StatusOK)

	end := begin(s)
	expectSame(t, "/healthz before any move has failed", player.get("/healthz").status, http.StatusServiceUnavailable)
	for range 3 {
		frame, err := socket.press()
		must(t, err)
		expectWords(t, "the notice", frame.notice(), "cannot save right now")
		expectSame(t, "the board after a refused key", frame.board(), before)
	}
	for what, refusal := range map[string]answer{
		"a form":      player.post("/commands", url.Values{"do": {"new"}}),
		"a new game":  player.post("/games", nil),
		"a new link":  player.post("/share", nil),
		"a new guest": s.bot().get("/"),
	} {
		expectSame(t, "the status for "+what, refusal.status, http.StatusServiceUnavailable)
		expectWords(t, "the page for "+what, refusal.text, "cannot save right now")
	}
	expectSame(t, "the play page", player.get("/").board(), before)
	expectSame(t, "a new spectator's board", s.bot().dial(watchPath+"/ws").shown, before)
	expectSame(t, "/healthz during the fault", player.get("/healthz").status, http.StatusServiceUnavailable)

	end()
	after := socket.play(2)
	spectator.waitShown(after)
	eventually(t, func() error {
		if status := player.get("/healthz").status; status != http.StatusOK {
			return fmt.Errorf("/healthz answers %d", status)
		}
		return nil
	})
	if n := strings.Count(s.stderr.String(), "the database has failed"); n < 1 || n > 3 {
		t.Errorf("the fault was logged %d times, want it told but not for each refusal", n)
	}

	// What a fault has refused must not turn up in the file either.
	end = begin(s)
	_, err := socket.press()
	must(t, err)
	s.kill()
	end()
	s.serve(t, "127.0.0.1:0")
	expectSame(t, "the stored board", player.get("/").board(), after)
	expectSound(t, s.db)
}

func TestPlayResumesAfterALockedDatabase(t *testing.T) {
	t.Parallel()
	testStorageFault(t, func(s *server) func() {
		db := openDatabase(t, s.db)
		_, err := db.Exec(`BEGIN EXCLUSIVE`)
		must(t, err)
		return func() { must(t, db.Close()) }
	})
}
