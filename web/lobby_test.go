package web

import (
	"net/http"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/web/internal/live"
)

func TestTheLobbyShowsLiveGamesBestFirst(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		reader := c.stranger()
		reader.get("/watch").want(http.StatusOK, "The stage is free").lacks(`class="cover"`)
		c.online("Typed", 1, "position", "512,512,0/0,0,0")
		low, high := c.online("Low", 1), c.online("High", 20)
		c.named("Away").play(`data-moves="20"`)
		c.sockets()
		lobby := reader.get("/watch")
		wantEqual(t, "the lobby", lobby.names(), "High Low Typed")

		public, private := reader.firstInLobby(), path.Base(high.watchPath())
		lobby.lacks(private)
		for _, page := range []string{public, "/watch/tv"} {
			wantEqual(t, "the game at "+page, reader.get(page).lacks(private).data("game"), high.get("/").data("game"))
		}
		for _, page := range []string{public, "/watch/tv", "/watch"} {
			l := reader.follow(page + "/ws")
			wantEqual(t, "whether a frame holds the private link", l.until("High").has(private), false)
			l.keepReading()
		}

		high.post("/daily").want(http.StatusSeeOther)
		wantEqual(t, "the lobby without the daily's game", reader.get("/watch").names(), "Low Typed")
		reader.get(public).want(http.StatusNotFound)

		time.Sleep(3*time.Minute - time.Millisecond)
		low.play(`data-moves="2"`)
		wantEqual(t, "the lobby just before a game is at rest", reader.get("/watch").names(), "Low Typed")
		time.Sleep(time.Millisecond)
		wantEqual(t, "the lobby after that", reader.get("/watch").names(), "Low")
	})
}

func TestTheLobbyIsBoundedAndThrottled(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		for range live.LobbySize {
			c.online("Extra", 1)
		}
		star := c.named("Star", "size", "8").dial("/ws")
		l := c.stranger().follow("/watch/ws")
		wantEqual(t, "the games shown", len(strings.Fields(l.until("data-ack").names())), live.LobbySize)

		frames := make(chan markup, 100)
		go func() {
			defer close(frames)
			for frame, err := l.read(); err == nil; frame, err = l.read() {
				frames <- frame
			}
		}()
		var played, shown markup
		for range 60 {
			time.Sleep(33 * time.Millisecond)
			played = star.press()
		}
		time.Sleep(5 * time.Second)
		check(t, l.conn.Close())
		if n := len(frames); n < 3 || n > 4 {
			t.Errorf("two seconds of moves took %d frames, want one every half second", n)
		}
		for frame := range frames {
			shown = frame
		}
		wantEqual(t, "the first board", shown.data("cells"), played.data("cells"))
	})
}

func TestTheTVMovesOn(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		first, second := c.online("First", 20), c.online("Second", 1)
		third := c.online("Third", 1, "position", "2,0,0/0,0,0")
		tv := c.stranger().follow("/watch/tv/ws")
		wantEqual(t, "who is on", tv.until("data-ack").names(), "First")

		first.finish()
		tv.until(`data-status="over"`)
		ended := time.Now()
		tv.until("Second")
		if waited := time.Since(ended); waited < 4*time.Second || waited > 5*time.Second {
			t.Errorf("the TV stayed on the ended game for %v", waited)
		}

		first.post("/games")
		first.play(`data-moves="20"`)
		overtaken := time.Now()
		tv.until("First")
		wantEqual(t, "the turn of an overtaken game", time.Since(overtaken), 15*time.Second)

		for _, step := range []struct {
			leaver *guest
			next   string
		}{{first, "Second"}, {second, "Third"}} {
			step.leaver.post("/profile").want(http.StatusSeeOther)
			left := time.Now()
			tv.until(step.next)
			wantEqual(t, "the wait after opting out", time.Since(left), 0)
		}
		third.post("/profile")
		tv.until("the coach plays until someone is")
		third.post("/profile", "name", "Third", "listed", "on")
		tv.until("Third")
	})
}

func TestTheTVReturnsToAPlayerWhoHasLookedIntoTheDaily(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		first, second := c.online("First", 20), c.online("Second", 1)
		tv := c.stranger().follow("/watch/tv/ws")
		tv.until("First")
		first.post("/daily").want(http.StatusSeeOther)
		tv.until("Second")
		time.Sleep(2 * time.Second)
		first.command("new")
		back := time.Now()
		tv.until("First")
		if waited := time.Since(back); waited > time.Second {
			t.Errorf("the TV came back after %v", waited)
		}
		wantEqual(t, "the spectators of the other game", second.get("/").data("watchers"), "0")
	})
}

func TestASpectatorFromTheLobbyWaitsOutAContest(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		const over = `data-phase="1"`
		player, reader := c.online("Ada", 1), c.stranger()
		c.sockets()
		public := reader.firstInLobby()
		wait := func() *line {
			player.post("/daily").want(http.StatusSeeOther)
			reader.get(public+"/board").want(http.StatusNotFound, "in the daily or a race", public+"/waiting/ws").lacks("data-cells")
			page := reader.get(public).want(http.StatusNotFound, "in the daily or a race", "Watch another game").lacks("data-cells")
			l := reader.follow(page.data("gallery"))
			wantEqual(t, "whether the wait is over at once", l.until("data-ack").has(over), false)
			return l
		}

		waiting := wait()
		wantEqual(t, "the spectators of the daily", player.get("/").data("watchers"), "0")
		player.play(`data-moves="2"`)
		player.command("new")
		wantEqual(t, "whether the next frame ends the wait", waiting.until("data-ack").has(over), true)
		reader.get(public).want(http.StatusOK, "Ada")
		check(t, waiting.conn.Close())

		waiting = wait()
		player.post("/profile").want(http.StatusSeeOther)
		waiting.until(over)
		reader.get(public).want(http.StatusNotFound, "does not work").lacks("in the daily")
		reader.get(public + "/waiting/ws").want(http.StatusNotFound)
	})
}

func TestTheCoachPlaysWhileNobodyIsLiveAndSomeoneLooks(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		reader := c.stranger()
		reader.get("/watch").want(http.StatusOK, "The coach, a computer, is playing", `id="board-coach"`)
		tv := reader.follow("/watch/tv/ws")
		tv.until("Computer")
		seen := tv.until(`data-moves="9"`)
		wantEqual(t, "whether a spectator's key is refused", tv.ask("left").has("Spectators cannot"), true)
		check(t, tv.conn.Close())

		time.Sleep(time.Minute)
		page := reader.get("/watch/tv").want(http.StatusOK, "The coach", "Computer")
		if moves, _ := strconv.Atoi(page.data("moves")); moves > 12 || page.data("game") != seen.data("game") {
			t.Errorf("with nobody looking, the game has gone on to move %d", moves)
		}
		wantEqual(t, "the leaderboard", len(reader.get("/leaderboard").rows()), 0)
	})
}
