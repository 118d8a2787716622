package watch_test

import (
	"image/png"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func TestSpectatorsFollowThePlayerFromGameToGame(t *testing.T) {
	s := webtest.Start(t)
	player, stranger := s.Player("position", "2,2/0,0"), s.Visitor()
	page := stranger.Get(player.WatchPath()+"/").Want(http.StatusOK, "The player is away", `data-cells="2,2/0,0"`)
	webtest.WantEqual(t, "the spectator's cookie", page.Header.Get("Set-Cookie"), "")

	watching := stranger.Dial(player.WatchPath() + "/ws")
	watching.Until("The player is away")
	playing := player.Dial("/ws")
	playing.Until("1 watching")
	watching.Until("the player is here")

	moved := playing.Ask("left")
	webtest.WantEqual(t, "the spectator's board", watching.Until(`data-moves="1"`).Data("cells"), moved.Data("cells"))
	watching.Until(playing.Ask("new").Data("game"))

	webtest.Check(t, playing.Conn.Close())
	watching.Until("The player is away")
}

func TestSpectatorsChangeNothing(t *testing.T) {
	player := webtest.Start(t).Player("position", "2,2/0,0")
	before := player.Get("/")
	watching := player.Dial(player.WatchPath() + "/ws") // even with the player's own cookie
	for _, command := range []string{"left", "new", "continue"} {
		webtest.WantEqual(t, "the answer", watching.Ask(command).Text("notice"), "Spectators cannot change the game.")
	}
	after := player.Get("/")
	webtest.WantEqual(t, "the game", after.Data("game")+after.Data("cells"), before.Data("game")+before.Data("cells"))
}

func TestReplacingTheLinkDisconnectsItsViewers(t *testing.T) {
	s := webtest.Start(t)
	player, stranger := s.Player(), s.Visitor()
	old := player.WatchPath()
	playing, watching := player.Dial("/ws"), stranger.Dial(old+"/ws")
	playing.Until("1 watching")

	player.Post("/share").Want(http.StatusSeeOther)
	watching.WantClose(api.CloseGone)
	playing.Until(player.WatchPath())
	stranger.Get(old).Want(http.StatusNotFound, "mistyped or replaced")
	stranger.Get(old + "/qr").Want(http.StatusNotFound)
	stranger.Get(player.WatchPath()+"/qr").Want(http.StatusOK, "<svg")
}

func TestTheLinkWorksForWhoeverGetsIt(t *testing.T) {
	link := func(v *webtest.Visitor) string { return v.Get("/").Find(`id="watch-link" href="([^"]+)/watch/`) }

	t.Run("loopback", func(t *testing.T) {
		s := webtest.Start(t)
		v := s.Visitor()
		v.Get("/").Want(http.StatusOK, "this computer only", "live2048 --lan")
		webtest.WantEqual(t, "the link", link(v), s.URL)

		v.Header.Set("Host", "games.example")
		webtest.WantEqual(t, "the link behind a proxy", link(v), "http://games.example")
		webtest.WantEqual(t, "the warning behind a proxy", v.Get("/").Has("this computer only"), false)
	})
	t.Run("all interfaces", func(t *testing.T) {
		v := webtest.Start(t, func(c *web.Config) { c.Addr = "0.0.0.0:0" }).Visitor()
		if got := link(v); strings.Contains(got, "127.0.0.1") { // the machine has no other address
			v.Get("/").Want(http.StatusOK, "--public-url")
		} else {
			v.Get("/").Want(http.StatusOK).Lacks("--public-url")
			address := netip.MustParseAddrPort(strings.TrimPrefix(got, "http://")).Addr()
			webtest.WantEqual(t, "whether others can use "+got, address.IsGlobalUnicast(), true)
		}
	})
	t.Run("public URL", func(t *testing.T) {
		v := webtest.Start(t, func(c *web.Config) { c.PublicURL = "https://2048.Example:443/" }).Visitor()
		webtest.WantEqual(t, "the link", link(v), "https://2048.example")
		webtest.WantEqual(t, "the warning", v.Get("/").Has("this computer only"), false)
	})
}

func TestOnlyTheBareBoardMayBeFramed(t *testing.T) {
	s := webtest.Start(t)
	ada, reader := s.Player(), s.Visitor()
	link := ada.WatchPath()
	ada.Get("/share").Want(http.StatusOK, link+"/board")
	bare := reader.Get(link+"/board").Want(http.StatusOK).Lacks("<button", "<a ", "<input")
	webtest.WantEqual(t, "its game", bare.Data("game"), ada.Get("/").Data("game"))
	mayBeFramed := func(r webtest.Reply) bool {
		return !strings.Contains(r.Header.Get("Content-Security-Policy"), "frame-ancestors")
	}
	webtest.WantEqual(t, "whether it may be framed", mayBeFramed(bare), true)
	webtest.WantEqual(t, "whether a link that is gone may be", mayBeFramed(reader.Get("/watch/nobody/board").Want(http.StatusNotFound).Lacks("<a ")), true)
	for _, path := range []string{"/", link, "/watch/tv", "/watch/nobody"} {
		webtest.WantEqual(t, "whether "+path+" may be framed", mayBeFramed(reader.Get(path)), false)
	}
}

func TestSpectatorsMaySeeTheChanceButNoMove(t *testing.T) {
	s := webtest.Start(t)
	ada, reader := s.Player(), s.Visitor()
	link := ada.WatchPath()
	reader.Get(link).Lacks(`id="chance"`)
	watching := reader.Dial(link + "/ws?chance=on")
	watching.Until(`id="chance"`)
	playing := ada.Dial("/ws?chance=on")
	webtest.WantEqual(t, "whether the player is sent it", playing.PlayUntil(`data-moves="2"`).Has(`id="chance"`), false)
	for frame := webtest.Markup(""); !frame.Has("A Medium player’s chance of 1024"); playing.Press() { // a busy coach leaves it out
		frame = watching.Until(`id="chance"`)
		webtest.WantEqual(t, "whether a move is named", frame.Has("data-hint") || frame.Has("data-best"), false)
	}
	ada.Get("/").Want(http.StatusOK, "data-counts")
	ada.Post("/daily")
	watching.Until("Not shown in a race")
}

func TestAReplaysPreviewShowsWhatItsPageDoes(t *testing.T) {
	s := webtest.Start(t)
	ada, reader := s.Player("size", "2"), s.Visitor()
	game := "/games/" + ada.Get("/").Data("game")
	reader.Get(game + "/preview.png").Want(http.StatusNotFound)
	ada.Dial("/ws").Finish()
	last := reader.Get(reader.Get(game).Find(`og:image" content="http://[^/]+([^"]+)`)).Want(http.StatusOK)
	first := reader.Get(reader.Get(game + "?move=0").Find(`og:image" content="http://[^/]+([^"]+)`)).Want(http.StatusOK)
	size, err := png.DecodeConfig(strings.NewReader(string(last.Markup)))
	webtest.Check(t, err)
	if size.Width != 1200 || size.Height != 630 || first.Markup == last.Markup {
		t.Errorf("the picture is %d by %d, or the same for every move", size.Width, size.Height)
	}
}
