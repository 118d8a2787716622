package account_test

import (
	"net/http"
	"net/url"
	"testing"

	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

// twinOf returns a browser with the visitor's cookies as they are now, as a request that is on its way has them.
func twinOf(v *webtest.Visitor) *webtest.Visitor {
	address, err := url.Parse(v.Site.URL)
	webtest.Check(v.T, err)
	twin := v.Site.Visitor()
	twin.Client.Jar.SetCookies(address, v.Client.Jar.Cookies(address))
	return twin
}

func TestADeviceLinkThatIsConfirmedTwiceSignsIn(t *testing.T) {
	s := webtest.Start(t)
	first := s.Player()
	for name, phone := range map[string]*webtest.Visitor{"a new browser": s.Visitor(), "a player's browser": s.Player()} {
		link := first.Post("/continue").Location()
		once := phone.Get(link).Once()
		twinOf(phone).Post(link, "once", once).Want(http.StatusSeeOther) // the browser drops this answer
		phone.Post(link, "once", once).Want(http.StatusSeeOther)
		webtest.WantEqual(t, "the game in "+name, phone.Get("/").Data("game"), first.Get("/").Data("game"))
		s.Visitor().Post(link, "once", first.Get("/new").Once()).Want(http.StatusNotFound)
	}
}

func TestADeviceLinkTakesTheBrowsersOtherTabsAlong(t *testing.T) {
	s := webtest.Start(t)
	first, second, secondsPhone := s.Player(), s.Player(), s.Visitor()
	secondsPhone.Post(second.Post("/continue").Location()).Want(http.StatusSeeOther)
	tab, onPhone, late := second.Dial("/ws"), secondsPhone.Dial("/ws"), twinOf(second)
	own := tab.PlayUntil(`data-moves="2"`).Data("game")

	second.Post(first.Post("/continue").Location()).Want(http.StatusSeeOther)
	tab.WantClose(api.CloseGone)
	webtest.WantEqual(t, "the game once the tab has loaded again", second.Get("/").Data("game"), first.Get("/").Data("game"))

	late.Post("/commands", "do", "undo").Want(http.StatusServiceUnavailable, "switching to another player")
	webtest.WantEqual(t, "the cookie for a late request", late.Get("/").Want(http.StatusServiceUnavailable).Header.Get("Set-Cookie"), "")
	_, status := late.TryDial("/ws")
	webtest.WantEqual(t, "the status of a socket with the old cookie", status, http.StatusServiceUnavailable)
	webtest.WantEqual(t, "the game on the earlier player's other device", onPhone.PlayUntil(`data-moves="3"`).Data("game"), own)
}

func TestAPageFromBeforeADeviceLinkCannotHarmTheNewPlayer(t *testing.T) {
	s := webtest.Start(t)
	first, second := s.Player(), s.Player()
	tag := func() string { return second.Get("/profile").Find(`name="player" value="([^"]+)"`) }
	before, game, link := tag(), first.Get("/").Data("game"), first.WatchPath()
	second.Post(first.Post("/continue").Location()).Want(http.StatusSeeOther)

	for _, action := range []string{"/history/delete", "/share", "/profile"} {
		second.Post(action, "player", before, "name", "Bo").Want(http.StatusConflict, "has switched to another player")
	}
	webtest.WantEqual(t, "the game", first.Get("/").Data("game"), game)
	webtest.WantEqual(t, "the link", first.WatchPath(), link)
	second.Post("/share", "player", tag()).Want(http.StatusSeeOther)
}
