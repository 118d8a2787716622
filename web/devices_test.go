package web

import (
	"net/http"
	"net/url"
	"testing"

	"live2048/web/internal/api"
)

// twinOf returns a browser with the visitor's cookies as they are now, as a request that is on its way has them.
func twinOf(v *visitor) *visitor {
	address, err := url.Parse(v.site.url)
	check(v.t, err)
	twin := v.site.visitor()
	twin.client.Jar.SetCookies(address, v.client.Jar.Cookies(address))
	return twin
}

func TestADeviceLinkThatIsConfirmedTwiceSignsIn(t *testing.T) {
	s := startSite(t)
	first := s.player()
	for name, phone := range map[string]*visitor{"a new browser": s.visitor(), "a player's browser": s.player()} {
		link := first.post("/continue").location()
		once := phone.get(link).once()
		twinOf(phone).post(link, "once", once).want(http.StatusSeeOther) // the browser drops this answer
		phone.post(link, "once", once).want(http.StatusSeeOther)
		wantEqual(t, "the game in "+name, phone.get("/").data("game"), first.get("/").data("game"))
		s.visitor().post(link, "once", first.get("/new").once()).want(http.StatusNotFound)
	}
}

func TestADeviceLinkTakesTheBrowsersOtherTabsAlong(t *testing.T) {
	s := startSite(t)
	first, second, secondsPhone := s.player(), s.player(), s.visitor()
	secondsPhone.post(second.post("/continue").location()).want(http.StatusSeeOther)
	tab, onPhone, late := second.dial("/ws"), secondsPhone.dial("/ws"), twinOf(second)
	own := tab.playUntil(`data-moves="2"`).data("game")

	second.post(first.post("/continue").location()).want(http.StatusSeeOther)
	tab.wantClose(api.CloseGone)
	wantEqual(t, "the game once the tab has loaded again", second.get("/").data("game"), first.get("/").data("game"))

	late.post("/commands", "do", "undo").want(http.StatusServiceUnavailable, "switching to another player")
	wantEqual(t, "the cookie for a late request", late.get("/").want(http.StatusServiceUnavailable).header.Get("Set-Cookie"), "")
	_, status := late.tryDial("/ws")
	wantEqual(t, "the status of a socket with the old cookie", status, http.StatusServiceUnavailable)
	wantEqual(t, "the game on the earlier player's other device", onPhone.playUntil(`data-moves="3"`).data("game"), own)
}

func TestAPageFromBeforeADeviceLinkCannotHarmTheNewPlayer(t *testing.T) {
	s := startSite(t)
	first, second := s.player(), s.player()
	tag := func() string { return second.get("/profile").find(`name="player" value="([^"]+)"`) }
	before, game, link := tag(), first.get("/").data("game"), first.watchPath()
	second.post(first.post("/continue").location()).want(http.StatusSeeOther)

	for _, action := range []string{"/history/delete", "/share", "/profile"} {
		second.post(action, "player", before, "name", "Bo").want(http.StatusConflict, "has become another player")
	}
	wantEqual(t, "the game", first.get("/").data("game"), game)
	wantEqual(t, "the link", first.watchPath(), link)
	second.post("/share", "player", tag()).want(http.StatusSeeOther)
}
