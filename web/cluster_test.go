package web_test

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/webtest"
)

// A cluster is two servers on one PostgreSQL database.
type cluster struct{ a, b *webtest.Site }

func startCluster(t *testing.T, instance *pgtest.Instance) cluster {
	database := instance.NewDatabase(t)
	shared := func(c *web.Config) { c.DB, c.Unlimited = database, true }
	return cluster{webtest.Start(t, shared), webtest.Start(t, shared)}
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
	player := c.a.Player()
	playing, link := player.Dial("/ws"), player.WatchPath()
	near, far := c.a.Visitor().Dial(link+"/ws"), c.b.Visitor().Dial(link+"/ws")
	far.Until("the player is here")
	playing.Until("2 watching")
	near.Send("cheer star")
	far.Send("cheer star")
	for _, follower := range []*webtest.Socket{playing, near, far} {
		follower.Until("<b>2</b>")
	}

	tab := player.On(c.b).Dial("/ws")
	moved := playing.PlayUntil(`data-moves="5"`)
	for _, follower := range []*webtest.Socket{near, far, tab} {
		webtest.WantEqual(t, "a follower's board", follower.Until(`data-moves="5"`).Data("cells"), moved.Data("cells"))
	}
	playing.Until(tab.Ask("new").Data("game"))
	player.On(c.b).Post("/share").Want(http.StatusSeeOther)
	near.WantClose(api.CloseGone)
	far.WantClose(api.CloseGone)

	webtest.Check(t, tab.Conn.Close())
	far = c.b.Visitor().Dial(player.WatchPath() + "/ws")
	far.Until("the player is here")
	c.a.Stop()
	far.Until("The player is away")
	c.b.Visitor().Get("/watch/%00").Want(http.StatusNotFound)
}

func testOneLineOfPlay(t *testing.T, c cluster) {
	const keys = 150
	player := c.a.Player("size", "8")
	lines := []*webtest.Socket{player.Dial("/ws"), player.On(c.b).Dial("/ws")}
	made := make([]map[int]string, len(lines))
	var both sync.WaitGroup
	for i, l := range lines {
		made[i] = map[int]string{}
		both.Go(func() {
			for key := range keys {
				answer := l.Ask([]string{"left", "down", "right", "up"}[(key+i)%4])
				webtest.WantEqual(t, "the notice", answer.Text("notice"), "")
				if moves, _ := strconv.Atoi(answer.Data("moves")); !answer.Has("Blocked.") {
					made[i][key] = answer.Data("cells") + "@" + strconv.Itoa(moves)
				}
			}
		})
	}
	both.Wait()

	page := player.Get("/")
	webtest.WantEqual(t, "the stored moves", page.Data("moves"), strconv.Itoa(len(made[0])+len(made[1])))
	for _, answers := range made {
		for key := 0; key < keys; key += 15 {
			if cells, move, ok := strings.Cut(answers[key], "@"); ok {
				webtest.WantEqual(t, "the stored board at move "+move, player.Get("/games/"+page.Data("game")+"?move="+move).Data("cells"), cells)
			}
		}
	}
}

func testListsAcrossServers(_ *testing.T, c cluster) {
	lobby := c.b.Visitor().Dial("/watch/ws")
	player := c.a.Player("size", "2x3")
	player.On(c.b).Post("/profile", "name", "Ada", "listed", "on").Want(http.StatusSeeOther)
	playing := player.Dial("/ws")
	playing.PlayUntil(`data-moves="2"`)
	lobby.Until("Ada")

	over := playing.Finish()
	c.b.Visitor().Get("/leaderboard?size=2x3").Want(http.StatusOK, "Ada", "/games/"+over.Data("game"))
	player.On(c.b).AwaitReview("/games/" + over.Data("game"))
	player.On(c.b).Get("/history").Want(http.StatusOK, over.Data("game"))
}

func testContestsAcrossServers(t *testing.T, c cluster) {
	host, guest := c.a.Player(), c.b.Player()
	host.Post("/daily").Want(http.StatusSeeOther)
	guest.Post("/daily").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the daily's start", guest.Get("/").Data("cells"), host.Get("/").Data("cells"))

	race := host.Post("/races", "name", "Ada").Location()
	room := host.Dial(race + "/ws")
	guest.Post(race+"/join", "name", "Bo").Want(http.StatusSeeOther)
	room.Until("Bo")
	host.Post(race + "/start").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the race's start", guest.Get(race).Data("cells"), host.Get(race).Data("cells"))
	racing := host.Dial(host.Get(race).Data("socket"))
	guest.Post(race + "/leave").Want(http.StatusSeeOther)
	racing.Until(`data-status="over"`)
	c.b.Visitor().Get(race).Want(http.StatusOK, "The winner is")

	phone := c.b.Visitor()
	phone.Post(host.Post("/continue").Location()).Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the other device's game", phone.Get("/").Data("game"), host.Get("/").Data("game"))
}

func testUnsharedGamesAreNotAnnounced(t *testing.T, c cluster) {
	player := c.a.Player("size", "8")
	home, _ := url.Parse(c.a.URL)
	conn, err := pgx.Connect(t.Context(), c.a.Config.DB)
	webtest.Check(t, err)
	defer conn.Close(t.Context())
	channel := player.Client.Jar.Cookies(home)[0].Name // both are named after the site
	_, err = conn.Exec(t.Context(), `LISTEN `+channel)
	webtest.Check(t, err)

	// heardOf plays some moves, and counts the notices that come before one of the test's own.
	playing := player.Dial("/ws")
	heardOf := func(moves int) (notices int) {
		for i := range moves {
			playing.Ask([]string{"left", "down", "right", "up"}[i%4])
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
	webtest.Eventually(t, "moves go unannounced", func() bool { return heardOf(20) == 0 })
	c.b.Visitor().Dial(player.WatchPath() + "/ws")
	webtest.Eventually(t, "moves are announced", func() bool { return heardOf(20) > 5 })
}

func testOutage(t *testing.T, c cluster, instance *pgtest.Instance) {
	player := c.a.Player("size", "8")
	playing, watching := player.Dial("/ws"), c.b.Visitor().Dial(player.WatchPath()+"/ws")
	playing.Until("1 watching")
	before := playing.PlayUntil(`data-moves="9"`)

	webtest.Check(t, instance.Crash())
	refused := playing.PlayUntil("cannot save right now")
	webtest.WantEqual(t, "the board during the outage", refused.Data("cells"), before.Data("cells"))
	player.Get("/healthz").Want(http.StatusServiceUnavailable)

	webtest.Check(t, instance.Start())
	after := playing.PlayUntil(`data-moves="12"`)
	webtest.WantEqual(t, "the spectator's board", watching.Until(`data-moves="12"`).Data("cells"), after.Data("cells"))
	webtest.Eventually(t, "both servers are well", func() bool {
		return player.Get("/healthz").Status == http.StatusOK && player.On(c.b).Get("/healthz").Status == http.StatusOK
	})
	webtest.Check(t, watching.Conn.Close())
	playing.Until(`data-watchers="0"`)
}

func TestPollsAndWaitsAcrossServers(t *testing.T) {
	t.Parallel()
	instance, err := pgtest.Launch()
	pgtest.Require(t, err)
	defer instance.Remove()

	t.Run("a poll is played once", func(t *testing.T) {
		c := startCluster(t, instance)
		player := c.a.Player("position", webtest.OpenCentre)
		game, servers := player.Get("/").Data("game"), []*webtest.Site{c.a, c.b}
		for i, key := range []string{"left", "down", "right", "up"} {
			moves := strconv.Itoa(i + 1)
			player.On(servers[i%2]).Poll("/ws", i, "do", key, "game", game).Want(http.StatusOK, `data-moves="`+moves+`"`)
			player.On(servers[1-i%2]).Poll("/ws", i, "do", key, "game", game).Want(http.StatusRequestTimeout)
			webtest.WantEqual(t, "the moves", player.Get("/").Data("moves"), moves)
		}
	})
	t.Run("a wait ends", func(t *testing.T) {
		c := startCluster(t, instance)
		player, reader := c.a.Player(), c.b.Visitor()
		player.Post("/profile", "name", "Ada", "listed", "on").Want(http.StatusSeeOther)
		playing := player.Dial("/ws")
		playing.PlayUntil(`data-moves="1"`)
		var public string
		webtest.Eventually(t, "the game is in the lobby", func() bool {
			public = reader.Get("/watch").Find(`class="cover" href="([^"]+)"`)
			return public != ""
		})
		watching := reader.Dial(public + "/ws")
		playing.Until(`data-watchers="1"`)
		player.Post("/daily").Want(http.StatusSeeOther)
		watching.WantClose(api.CloseGone)
		playing.Until(`data-watchers="0"`) // so the player's server announces no moves
		waiting := reader.Dial(public + "/waiting/ws")
		webtest.WantEqual(t, "whether the wait is over at once", waiting.Until("data-ack").Has("data-phase"), false)
		playing.Ask("new")
		waiting.Until("data-phase")
	})
}
