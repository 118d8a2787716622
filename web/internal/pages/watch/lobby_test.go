package watch_test

import (
	"net/http"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/feed"
	"live2048/web/internal/webtest"
)

func TestTheLobbyShowsLiveGamesBestFirst(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		reader := c.Stranger()
		reader.Get("/watch").Want(http.StatusOK, "No live games").Lacks(`class="cover"`)
		c.Online("Typed", 1, "position", "512,512,0/0,0,0")
		low, high := c.Online("Low", 1), c.Online("High", 20)
		c.Named("Away").Play(`data-moves="20"`)
		c.Sockets()
		lobby := reader.Get("/watch")
		webtest.WantEqual(t, "the lobby", lobby.Names(), "High Low Typed")

		public, private := reader.FirstInLobby(), path.Base(high.WatchPath())
		lobby.Lacks(private)
		for _, page := range []string{public, "/watch/tv"} {
			webtest.WantEqual(t, "the game at "+page, reader.Get(page).Lacks(private).Data("game"), high.Get("/").Data("game"))
		}
		for _, page := range []string{public, "/watch/tv", "/watch"} {
			l := reader.Follow(page + "/ws")
			webtest.WantEqual(t, "whether a frame holds the private link", l.Until("High").Has(private), false)
			l.KeepReading()
		}

		high.Post("/daily").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the lobby without the daily's game", reader.Get("/watch").Names(), "Low Typed")
		reader.Get(public).Want(http.StatusNotFound)

		time.Sleep(3*time.Minute - time.Millisecond)
		low.Play(`data-moves="2"`)
		webtest.WantEqual(t, "the lobby just before a game is at rest", reader.Get("/watch").Names(), "Low Typed")
		time.Sleep(time.Millisecond)
		webtest.WantEqual(t, "the lobby after that", reader.Get("/watch").Names(), "Low")
	})
}

func TestTheLobbyIsBoundedAndThrottled(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		for range feed.LobbySize {
			c.Online("Extra", 1)
		}
		star := c.Named("Star", "size", "8").Dial("/ws")
		l := c.Stranger().Follow("/watch/ws")
		webtest.WantEqual(t, "the games shown", strings.Count(l.Until("data-ack").Names(), "Extra"), feed.LobbySize)

		frames := make(chan webtest.Markup, 100)
		go func() {
			defer close(frames)
			for frame, err := l.Read(); err == nil; frame, err = l.Read() {
				frames <- frame
			}
		}()
		var played, shown webtest.Markup
		for range 60 {
			time.Sleep(33 * time.Millisecond)
			played = star.Press()
		}
		time.Sleep(5 * time.Second)
		webtest.Check(t, l.Conn.Close())
		if n := len(frames); n < 3 || n > 4 {
			t.Errorf("two seconds of moves took %d frames, want one every half second", n)
		}
		for frame := range frames {
			shown = frame
		}
		webtest.WantEqual(t, "the first board", shown.Data("cells"), played.Data("cells"))
	})
}

func TestTheTVMovesOn(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		first, second := c.Online("First", 20), c.Online("Second", 1)
		third := c.Online("Third", 1, "position", "2,0,0/0,0,0")
		tv := c.Stranger().Follow("/watch/tv/ws")
		webtest.WantEqual(t, "who is on", tv.Until("data-ack").Names(), "First")

		first.Finish()
		tv.Until(`data-status="over"`)
		ended := time.Now()
		tv.Until("Second")
		if waited := time.Since(ended); waited < 4*time.Second || waited > 5*time.Second {
			t.Errorf("the TV stayed on the ended game for %v", waited)
		}

		first.Post("/games")
		first.Play(`data-moves="20"`)
		overtaken := time.Now()
		tv.Until("First")
		webtest.WantEqual(t, "the turn of an overtaken game", time.Since(overtaken), 15*time.Second)

		for _, step := range []struct {
			leaver *webtest.Guest
			next   string
		}{{first, "Second"}, {second, "Third"}} {
			step.leaver.Post("/profile").Want(http.StatusSeeOther)
			left := time.Now()
			tv.Until(step.next)
			webtest.WantEqual(t, "the wait after opting out", time.Since(left), 0)
		}
		third.Post("/profile")
		tv.Until("the coach plays until someone starts")
		third.Post("/profile", "name", "Third", "listed", "on")
		tv.Until("Third")
	})
}

func TestTheTVReturnsToAPlayerWhoHasLookedIntoTheDaily(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		first, second := c.Online("First", 20), c.Online("Second", 1)
		tv := c.Stranger().Follow("/watch/tv/ws")
		tv.Until("First")
		first.Post("/daily").Want(http.StatusSeeOther)
		tv.Until("Second")
		time.Sleep(2 * time.Second)
		first.Command("new")
		back := time.Now()
		tv.Until("First")
		if waited := time.Since(back); waited > time.Second {
			t.Errorf("the TV came back after %v", waited)
		}
		webtest.WantEqual(t, "the spectators of the other game", second.Get("/").Data("watchers"), "0")
	})
}

func TestASpectatorFromTheLobbyWaitsOutAContest(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		const over = `data-phase="decided"`
		player, reader := c.Online("Ada", 1), c.Stranger()
		c.Sockets()
		public := reader.FirstInLobby()
		wait := func() *webtest.Socket {
			player.Post("/daily").Want(http.StatusSeeOther)
			reader.Get(public+"/board").Want(http.StatusNotFound, "in the daily challenge or a race", public+"/waiting/ws").Lacks("data-cells")
			page := reader.Get(public).Want(http.StatusNotFound, "in the daily challenge or a race", "Watch another game").Lacks("data-cells")
			l := reader.Follow(page.Data("gallery"))
			webtest.WantEqual(t, "whether the wait is over at once", l.Until("data-ack").Has(over), false)
			return l
		}

		waiting := wait()
		webtest.WantEqual(t, "the spectators of the daily", player.Get("/").Data("watchers"), "0")
		player.Play(`data-moves="2"`)
		player.Command("new")
		webtest.WantEqual(t, "whether the next frame ends the wait", waiting.Until("data-ack").Has(over), true)
		reader.Get(public).Want(http.StatusOK, "Ada")
		webtest.Check(t, waiting.Conn.Close())

		waiting = wait()
		player.Post("/profile").Want(http.StatusSeeOther)
		waiting.Until(over)
		reader.Get(public).Want(http.StatusNotFound, "does not work").Lacks("in the daily")
		reader.Get(public + "/waiting/ws").Want(http.StatusNotFound)
	})
}

func TestTheCoachPlaysWhileNobodyIsLiveAndSomeoneLooks(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		reader := c.Stranger()
		reader.Get("/watch").Want(http.StatusOK, "The coach, a computer, is playing", `id="board-coach"`)
		tv := reader.Follow("/watch/tv/ws")
		tv.Until("Computer")
		seen := tv.Until(`data-moves="9"`)
		webtest.WantEqual(t, "whether a spectator's key is refused", tv.Ask("left").Has("Spectators cannot"), true)
		webtest.Check(t, tv.Conn.Close())

		time.Sleep(time.Minute)
		page := reader.Get("/watch/tv").Want(http.StatusOK, "The coach", "Computer")
		if moves, _ := strconv.Atoi(page.Data("moves")); moves > 12 || page.Data("game") != seen.Data("game") {
			t.Errorf("with nobody looking, the game has gone on to move %d", moves)
		}
		webtest.WantEqual(t, "the leaderboard", len(reader.Get("/leaderboard").Rows()), 0)
	})
}
