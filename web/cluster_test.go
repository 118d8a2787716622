package web

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"live2048/web/internal/api"
	"live2048/web/internal/pgtest"
)

// A cluster is two servers on one PostgreSQL database.
type cluster struct{ a, b *site }

func startCluster(t *testing.T, instance *pgtest.Instance) cluster {
	database := instance.NewDatabase(t)
	shared := func(c *Config) { c.DB, c.Unlimited = database, true }
	return cluster{startSite(t, shared), startSite(t, shared)}
}

func TestSeveralServers(t *testing.T) {
	t.Parallel()
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	defer instance.Remove()
	for name, test := range map[string]func(*testing.T, cluster){
		"tabs and spectators":     testFollowersAcrossServers,
		"one line of play":        testOneLineOfPlay,
		"lobby and leaderboard":   testListsAcrossServers,
		"race, daily and devices": testContestsAcrossServers,
		"one lobby":               testLobbyAcrossServers,
		"one winner":              testOneWinnerAcrossServers,
		"an event":                testAnEventAcrossServers,
		"the last lane":           testLastLaneAcrossServers,
		"deletions":               testDeletionsAcrossServers,
		"deletions in a race":     testDeletionsInARaceAcrossServers,
		"device link":             testDeviceLinkAcrossServers,
		"autoplay":                testAutoplayAcrossServers,
		"quiet games":             testUnsharedGamesAreNotAnnounced,
		"outage":                  func(t *testing.T, c cluster) { testOutage(t, c, instance) },
	} {
		t.Run(name, func(t *testing.T) { test(t, startCluster(t, instance)) })
	}
}

func testFollowersAcrossServers(t *testing.T, c cluster) {
	player := c.a.player()
	playing, link := player.dial("/ws"), player.watchPath()
	near, far := c.a.visitor().dial(link+"/ws"), c.b.visitor().dial(link+"/ws")
	far.until("the player is here")
	playing.until("2 watching")

	tab := player.on(c.b).dial("/ws")
	moved := playing.playUntil(`data-moves="5"`)
	for _, follower := range []*line{near, far, tab} {
		wantEqual(t, "a follower's board", follower.until(`data-moves="5"`).data("cells"), moved.data("cells"))
	}
	playing.until(tab.ask("new").data("game"))
	player.on(c.b).post("/share").want(http.StatusSeeOther)
	near.wantClose(api.CloseGone)
	far.wantClose(api.CloseGone)

	check(t, tab.conn.Close())
	far = c.b.visitor().dial(player.watchPath() + "/ws")
	far.until("the player is here")
	c.a.stop()
	far.until("The player is away")
	c.b.visitor().get("/watch/%00").want(http.StatusNotFound)
}

func testOneLineOfPlay(t *testing.T, c cluster) {
	const keys = 150
	player := c.a.player("size", "8")
	lines := []*line{player.dial("/ws"), player.on(c.b).dial("/ws")}
	made := make([]map[int]string, len(lines))
	var both sync.WaitGroup
	for i, l := range lines {
		made[i] = map[int]string{}
		both.Go(func() {
			for key := range keys {
				answer := l.ask([]string{"left", "down", "right", "up"}[(key+i)%4])
				wantEqual(t, "the notice", answer.text("notice"), "")
				if moves, _ := strconv.Atoi(answer.data("moves")); !answer.has("Blocked.") {
					made[i][key] = answer.data("cells") + "@" + strconv.Itoa(moves)
				}
			}
		})
	}
	both.Wait()

	page := player.get("/")
	wantEqual(t, "the stored moves", page.data("moves"), strconv.Itoa(len(made[0])+len(made[1])))
	for _, answers := range made {
		for key := 0; key < keys; key += 15 {
			if cells, move, ok := strings.Cut(answers[key], "@"); ok {
				wantEqual(t, "the stored board at move "+move, player.get("/games/"+page.data("game")+"?move="+move).data("cells"), cells)
			}
		}
	}
}

func testListsAcrossServers(_ *testing.T, c cluster) {
	lobby := c.b.visitor().dial("/watch/ws")
	player := c.a.player("size", "2x3")
	player.on(c.b).post("/profile", "name", "Ada", "listed", "on").want(http.StatusSeeOther)
	playing := player.dial("/ws")
	playing.playUntil(`data-moves="2"`)
	lobby.until("Ada")

	over := playing.playUntil(`data-status="over"`)
	c.b.visitor().get("/leaderboard?size=2x3").want(http.StatusOK, "Ada", "/games/"+over.data("game"))
	player.on(c.b).awaitReview("/games/" + over.data("game"))
	player.on(c.b).get("/history").want(http.StatusOK, over.data("game"))
}

func testContestsAcrossServers(t *testing.T, c cluster) {
	host, guest := c.a.player(), c.b.player()
	host.post("/daily").want(http.StatusSeeOther)
	guest.post("/daily").want(http.StatusSeeOther)
	wantEqual(t, "the daily's start", guest.get("/").data("cells"), host.get("/").data("cells"))

	race := host.post("/races", "name", "Ada").location()
	room := host.dial(race + "/ws")
	guest.post(race+"/join", "name", "Bo").want(http.StatusSeeOther)
	room.until("Bo")
	host.post(race + "/start").want(http.StatusSeeOther)
	wantEqual(t, "the race's start", guest.get(race).data("cells"), host.get(race).data("cells"))
	racing := host.dial("/ws")
	guest.post(race + "/leave").want(http.StatusSeeOther)
	racing.until(`data-status="over"`)
	c.b.visitor().get(race).want(http.StatusOK, "The winner is")

	phone := c.b.visitor()
	phone.post(host.post("/continue").location()).want(http.StatusSeeOther)
	wantEqual(t, "the other device's game", phone.get("/").data("game"), host.get("/").data("game"))
}

func testUnsharedGamesAreNotAnnounced(t *testing.T, c cluster) {
	player := c.a.player("size", "8")
	home, _ := url.Parse(c.a.url)
	conn, err := pgx.Connect(t.Context(), c.a.config.DB)
	check(t, err)
	defer conn.Close(t.Context())
	channel := player.client.Jar.Cookies(home)[0].Name // both are named after the site
	_, err = conn.Exec(t.Context(), `LISTEN `+channel)
	check(t, err)

	// heardOf plays some moves, and counts the notices that come before one of the test's own.
	playing := player.dial("/ws")
	heardOf := func(moves int) (notices int) {
		for i := range moves {
			playing.ask([]string{"left", "down", "right", "up"}[i%4])
		}
		_, err := conn.Exec(t.Context(), `NOTIFY `+channel+`, 'end'`)
		for ; err == nil; notices++ {
			notice, waitErr := conn.WaitForNotification(t.Context())
			if err = waitErr; err == nil && notice.Payload == "end" {
				return notices
			}
		}
		t.Fatal(err)
		return 0
	}
	eventually(t, "moves go unannounced", func() bool { return heardOf(20) == 0 })
	c.b.visitor().dial(player.watchPath() + "/ws")
	eventually(t, "moves are announced", func() bool { return heardOf(20) > 5 })
}

func testOutage(t *testing.T, c cluster, instance *pgtest.Instance) {
	player := c.a.player("size", "8")
	playing, watching := player.dial("/ws"), c.b.visitor().dial(player.watchPath()+"/ws")
	playing.until("1 watching")
	before := playing.playUntil(`data-moves="9"`)

	check(t, instance.Crash())
	refused := playing.playUntil("cannot save right now")
	wantEqual(t, "the board during the outage", refused.data("cells"), before.data("cells"))
	player.get("/healthz").want(http.StatusServiceUnavailable)

	check(t, instance.Start())
	after := playing.playUntil(`data-moves="12"`)
	wantEqual(t, "the spectator's board", watching.until(`data-moves="12"`).data("cells"), after.data("cells"))
	eventually(t, "both servers are well", func() bool {
		return player.get("/healthz").status == http.StatusOK && player.on(c.b).get("/healthz").status == http.StatusOK
	})
	check(t, watching.conn.Close())
	playing.until(`data-watchers="0"`)
}

func TestPollsAndWaitsAcrossServers(t *testing.T) {
	t.Parallel()
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	defer instance.Remove()

	t.Run("a poll is played once", func(t *testing.T) {
		c := startCluster(t, instance)
		player := c.a.player("position", openCentre)
		game, servers := player.get("/").data("game"), []*site{c.a, c.b}
		for i, key := range []string{"left", "down", "right", "up"} {
			moves := strconv.Itoa(i + 1)
			player.on(servers[i%2]).poll("/ws", i, "do", key, "game", game).want(http.StatusOK, `data-moves="`+moves+`"`)
			player.on(servers[1-i%2]).poll("/ws", i, "do", key, "game", game).want(http.StatusRequestTimeout)
			wantEqual(t, "the moves", player.get("/").data("moves"), moves)
		}
	})
	t.Run("a wait ends", func(t *testing.T) {
		c := startCluster(t, instance)
		player, reader := c.a.player(), c.b.visitor()
		player.post("/profile", "name", "Ada", "listed", "on").want(http.StatusSeeOther)
		playing := player.dial("/ws")
		playing.playUntil(`data-moves="1"`)
		var public string
		eventually(t, "the game is in the lobby", func() bool {
			public = reader.get("/watch").find(`class="cover" href="([^"]+)"`)
			return public != ""
		})
		watching := reader.dial(public + "/ws")
		playing.until(`data-watchers="1"`)
		player.post("/daily").want(http.StatusSeeOther)
		watching.wantClose(api.CloseGone)
		playing.until(`data-watchers="0"`) // so the player's server announces no moves
		waiting := reader.dial(public + "/waiting/ws")
		wantEqual(t, "whether the wait is over at once", waiting.until("data-ack").has("data-phase"), false)
		playing.ask("new")
		waiting.until("data-phase")
	})
}
