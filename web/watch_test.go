package web

import (
	"image/png"
	"net/http"
	"net/netip"
	"strings"
	"testing"

	"live2048/web/internal/api"
)

func TestSpectatorsFollowThePlayerFromGameToGame(t *testing.T) {
	s := startSite(t)
	player, stranger := s.player("position", "2,2/0,0"), s.visitor()
	page := stranger.get(player.watchPath()+"/").want(http.StatusOK, "The player is away", `data-cells="2,2/0,0"`)
	wantEqual(t, "the spectator's cookie", page.header.Get("Set-Cookie"), "")

	watching := stranger.dial(player.watchPath() + "/ws")
	watching.until("The player is away")
	playing := player.dial("/ws")
	playing.until("1 watching")
	watching.until("the player is here")

	moved := playing.ask("left")
	wantEqual(t, "the spectator's board", watching.until(`data-moves="1"`).data("cells"), moved.data("cells"))
	watching.until(playing.ask("new").data("game"))

	check(t, playing.conn.Close())
	watching.until("The player is away")
}

func TestSpectatorsChangeNothing(t *testing.T) {
	player := startSite(t).player("position", "2,2/0,0")
	before := player.get("/")
	watching := player.dial(player.watchPath() + "/ws") // even with the player's own cookie
	for _, command := range []string{"left", "new", "continue"} {
		wantEqual(t, "the answer", watching.ask(command).text("notice"), "Spectators cannot change the game.")
	}
	after := player.get("/")
	wantEqual(t, "the game", after.data("game")+after.data("cells"), before.data("game")+before.data("cells"))
}

func TestReplacingTheLinkDisconnectsItsViewers(t *testing.T) {
	s := startSite(t)
	player, stranger := s.player(), s.visitor()
	old := player.watchPath()
	playing, watching := player.dial("/ws"), stranger.dial(old+"/ws")
	playing.until("1 watching")

	player.post("/share").want(http.StatusSeeOther)
	watching.wantClose(api.CloseGone)
	playing.until(player.watchPath())
	stranger.get(old).want(http.StatusNotFound, "mistyped or replaced")
	stranger.get(old + "/qr").want(http.StatusNotFound)
	stranger.get(player.watchPath()+"/qr").want(http.StatusOK, "<svg")
}

func TestTheLinkWorksForWhoeverGetsIt(t *testing.T) {
	link := func(v *visitor) string { return v.get("/").find(`id="watch-link" href="([^"]+)/watch/`) }

	t.Run("loopback", func(t *testing.T) {
		s := startSite(t)
		v := s.visitor()
		v.get("/").want(http.StatusOK, "this computer only", "--addr 0.0.0.0:")
		wantEqual(t, "the link", link(v), s.url)

		v.header.Set("Host", "games.example")
		wantEqual(t, "the link behind a proxy", link(v), "http://games.example")
		wantEqual(t, "the warning behind a proxy", v.get("/").has("this computer only"), false)
	})
	t.Run("all interfaces", func(t *testing.T) {
		v := startSite(t, func(c *Config) { c.Addr = "0.0.0.0:0" }).visitor()
		if got := link(v); strings.Contains(got, "127.0.0.1") { // the machine has no other address
			v.get("/").want(http.StatusOK, "--public-url")
		} else {
			v.get("/").want(http.StatusOK).lacks("--public-url")
			address := netip.MustParseAddrPort(strings.TrimPrefix(got, "http://")).Addr()
			wantEqual(t, "whether others can use "+got, address.IsGlobalUnicast(), true)
		}
	})
	t.Run("public URL", func(t *testing.T) {
		v := startSite(t, func(c *Config) { c.PublicURL = "https://2048.Example:443/" }).visitor()
		wantEqual(t, "the link", link(v), "https://2048.example")
		wantEqual(t, "the warning", v.get("/").has("this computer only"), false)
	})
}

func TestOnlyTheBareBoardMayBeFramed(t *testing.T) {
	s := startSite(t)
	ada, reader := s.player(), s.visitor()
	link := ada.watchPath()
	ada.get("/share").want(http.StatusOK, link+"/board")
	bare := reader.get(link+"/board").want(http.StatusOK).lacks("<button", "<a ", "<input")
	wantEqual(t, "its game", bare.data("game"), ada.get("/").data("game"))
	mayBeFramed := func(r reply) bool {
		return !strings.Contains(r.header.Get("Content-Security-Policy"), "frame-ancestors")
	}
	wantEqual(t, "whether it may be framed", mayBeFramed(bare), true)
	wantEqual(t, "whether a link that is gone may be", mayBeFramed(reader.get("/watch/nobody/board").want(http.StatusNotFound).lacks("<a ")), true)
	for _, path := range []string{"/", link, "/watch/tv", "/watch/nobody"} {
		wantEqual(t, "whether "+path+" may be framed", mayBeFramed(reader.get(path)), false)
	}
}

func TestSpectatorsMaySeeTheChanceButNoMove(t *testing.T) {
	s := startSite(t)
	ada, reader := s.player(), s.visitor()
	link := ada.watchPath()
	reader.get(link).lacks(`id="chance"`)
	watching := reader.dial(link + "/ws?chance=on")
	watching.until(`id="chance"`)
	playing := ada.dial("/ws?chance=on")
	wantEqual(t, "whether the player is sent it", playing.playUntil(`data-moves="2"`).has(`id="chance"`), false)
	for frame := markup(""); !frame.has("chance of 2048"); playing.press() { // a busy coach leaves it out
		frame = watching.until(`id="chance"`)
		wantEqual(t, "whether a move is named", frame.has("data-hint") || frame.has("data-best"), false)
	}
	ada.get("/").want(http.StatusOK, "data-counts")
	ada.post("/daily")
	watching.until("keeps out of contests")
}

func TestAReplaysPreviewShowsWhatItsPageDoes(t *testing.T) {
	s := startSite(t)
	ada, reader := s.player("size", "2"), s.visitor()
	game := "/games/" + ada.get("/").data("game")
	reader.get(game + "/preview.png").want(http.StatusNotFound)
	ada.dial("/ws").playUntil(`data-status="over"`)
	last := reader.get(reader.get(game).find(`og:image" content="http://[^/]+([^"]+)`)).want(http.StatusOK)
	first := reader.get(reader.get(game + "?move=0").find(`og:image" content="http://[^/]+([^"]+)`)).want(http.StatusOK)
	size, err := png.DecodeConfig(strings.NewReader(string(last.markup)))
	check(t, err)
	if size.Width != 1200 || size.Height != 630 || first.markup == last.markup {
		t.Errorf("the picture is %d by %d, or the same for every move", size.Width, size.Height)
	}
}
