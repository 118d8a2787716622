package e2e

import "testing"

func TestOfflineTheSiteShowsItsOwnPageWhichComesBack(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := play(t, s.url)
	last := player.move()
	waitFor(player, `navigator.serviceWorker.ready.then(({ active }) => active.state)`, "activated")
	player.tolerateOutage()
	s.kill()

	player.navigate(s.url + "/?from=home")
	player.waitText("#offline", "No connection")
	waitFor(player, "getComputedStyle("+element("#offline")+").display", "grid")
	s.restart()
	player.waitOnline()
	player.expectBoard(last)
	expectSame(t, "the address", read[string](player, "location.search"), "?from=home")
}
