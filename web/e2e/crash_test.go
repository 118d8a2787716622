package e2e

import (
	"fmt"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"golang.org/x/sync/errgroup"

	"live2048/web/internal/track"
)

// expectSound checks a database's pages, its references, and that the legs of each game join up.
func expectSound(t *testing.T, path string) {
	t.Helper()
	db := openDatabase(t, path)
	defer db.Close()
	expectSame(t, "the integrity check", queryValue[string](t, db, `PRAGMA integrity_check`), "ok")
	expectSame(t, "broken references", queryValue[int](t, db, `SELECT count(*) FROM pragma_foreign_key_check`), 0)

	rows, err := db.Query(`
		SELECT game_id, leg, FALSE AS open, first_move FROM legs UNION ALL SELECT id, leg, TRUE, 0 FROM games
		ORDER BY game_id, open, first_move`)
	must(t, err)
	defer rows.Close()
	ends := map[int]*track.Point{}
	for rows.Next() {
		var id int
		var data []byte
		must(t, rows.Scan(&id, &data, new(bool), new(int)))
		leg, err := track.Decode(data)
		must(t, err)
		start, err := leg.Until(0)
		must(t, err)
		if end := ends[id]; (end == nil && leg.First() != 0) || (end != nil && end.Game != start.End().Game) {
			t.Errorf("in game %d, the leg from move %d does not follow the one before", id, leg.First())
		}
		ends[id] = leg.End()
	}
	must(t, rows.Err())
}

// expectKept checks that a stored game holds what was shown. It may hold one
// move more, whose answer never left the server.
func expectKept(t *testing.T, stored, shown board) {
	t.Helper()
	if stored != shown && (stored.Game != shown.Game || stored.Moves != shown.Moves+1) {
		t.Errorf("%+v is stored, but %+v was shown", stored, shown)
	}
}

// playFlatOut plays on every socket, and returns once they have made that many
// moves each on average. They go on until they end, which wait waits for.
func playFlatOut(t *testing.T, sockets []*botSocket, moves int) (wait func() []error) {
	t.Helper()
	var made atomic.Int64
	var playing sync.WaitGroup
	ends := make([]error, len(sockets))
	for i, socket := range sockets {
		playing.Go(func() {
			for ends[i] == nil {
				_, ends[i] = socket.press()
				made.Add(1)
			}
		})
	}
	eventually(t, func() error {
		if n := int(made.Load()); n < moves*len(sockets) {
			return fmt.Errorf("only %d moves were made", n)
		}
		return nil
	})
	return func() []error {
		playing.Wait()
		return ends
	}
}

func playingBots(s *server, n int) []*bot {
	s.tb.Helper()
	bots := make([]*bot, n)
	for i := range bots {
		bots[i], _ = s.playingBot()
	}
	return bots
}

// connectAtOnce opens the sockets of all bots at the same moment.
func connectAtOnce(t *testing.T, bots []*bot) []*botSocket {
	t.Helper()
	sockets := make([]*botSocket, len(bots))
	var rush errgroup.Group
	for i, b := range bots {
		rush.Go(func() (err error) {
			sockets[i], err = b.connect("/ws")
			return err
		})
	}
	must(t, rush.Wait())
	return sockets
}

func TestKillLosesNoMoveThatWasShown(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--unlimited")
	bots := playingBots(s, 16)
	sockets := connectAtOnce(t, bots)
	for range 5 {
		wait := playFlatOut(t, sockets, 30)
		s.kill()
		wait()

		s.serve(t, "127.0.0.1:0")
		resumed := connectAtOnce(t, bots)
		for i := range bots {
			expectKept(t, resumed[i].shown, sockets[i].shown)
		}
		expectSound(t, s.db)
		sockets = resumed
	}
}

func TestEveryoneComesBackAtOnceAfterSIGTERM(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	bots := playingBots(s, 200)
	sockets := connectAtOnce(t, bots)
	wait := playFlatOut(t, sockets, 2)

	s.terminate()
	for _, end := range wait() {
		if !websocket.IsCloseError(end, websocket.CloseServiceRestart) {
			t.Fatalf("a socket ended with %v, want the code 1012", end)
		}
	}

	s.serve(t, "127.0.0.1:0")
	for i, resumed := range connectAtOnce(t, bots) {
		expectKept(t, resumed.shown, sockets[i].shown)
		resumed.play(1)
	}
}

func TestStalledClientsDoNotHoldUpSIGTERM(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--unlimited")
	for _, start := range []string{
		"", "GET / HTTP/1.1\r\nHo",
		"POST /games HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\nsize",
	} {
		conn, err := net.Dial("tcp", s.addr())
		must(t, err)
		defer conn.Close()
		_, err = conn.Write([]byte(start))
		must(t, err)
	}
	player, watchPath := s.playingBot()
	silent := s.bot().dial(watchPath + "/ws")

	// This one reads no answers, until the server is stuck writing one and stops reading too.
	clogged, command := player.dial("/ws").conn, []byte(strings.Repeat("x", 4000))
	for err := error(nil); err == nil; err = clogged.WriteMessage(websocket.TextMessage, command) {
		must(t, clogged.SetWriteDeadline(time.Now().Add(200*time.Millisecond)))
	}

	signalled := time.Now()
	s.terminate()
	if took := time.Since(signalled); took > 5*time.Second {
		t.Errorf("the server took %v to stop", took)
	}
	if end := silent.readToEnd(); !websocket.IsCloseError(end, websocket.CloseServiceRestart) {
		t.Errorf("the spectator's socket ended with %v, want the code 1012", end)
	}
}

func TestASecondProcessCannotForkAGame(t *testing.T) {
	t.Parallel()
	first := startServer(t, "--unlimited")
	second := &server{db: first.db, flags: first.flags}
	second.serve(t, "127.0.0.1:0")
	player, watchPath := first.playingBot()
	tabs := []*botSocket{player.dial("/ws"), player.at(second).dial("/ws")}
	spectator := second.bot().dial(watchPath + "/ws")

	last := tabs[0].play(3)
	spectator.waitShown(last)
	tabs[1].waitShown(last)

	var boards sync.Map // by move
	var made atomic.Int64
	var race errgroup.Group
	for _, tab := range tabs {
		race.Go(func() error {
			for range 100 {
				frame, err := tab.press()
				if err != nil {
					return err
				}
				if frame.notice() == "" { // on a busy machine, one may wait too long for the other's lock
					made.Add(1)
				}
				if other, _ := boards.LoadOrStore(tab.shown.Moves, tab.shown); other != tab.shown {
					return fmt.Errorf("one process showed %+v, and the other %+v", tab.shown, other)
				}
			}
			return nil
		})
	}
	must(t, race.Wait())

	stored := player.get("/").board()
	expectSame(t, "the stored moves", stored.Moves, last.Moves+int(made.Load()))
	for _, socket := range append(tabs, spectator) {
		socket.waitShown(stored)
	}
	expectSound(t, first.db)
}
