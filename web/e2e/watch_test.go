package e2e

import (
	"testing"
)

func TestBothSidesSeeWhoIsThere(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	player := play(t, s.url)
	waitFor(player, element("#audience")+".innerText", "")

	first := player.invite("first")
	player.waitText("#audience", "1 watching")
	first.waitText("#presence", "the player is here")

	second := player.invite("second")
	for _, p := range []*page{player, first, second} {
		p.waitText("#audience", "2 watching")
	}
	second.closeTab()
	player.waitText("#audience", "1 watching")
	first.waitText("#audience", "1 watching")

	player.navigate("about:blank")
	first.waitText("#presence", "The player is away")
	player.navigate(s.url)
	first.waitText("#presence", "the player is here")
}

func TestASpectatorFromTheLobbyIsToldWhatIsNotLive(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	network := startRelay(t, s)
	player := play(t, s.url)
	post := func(path, fields string) {
		waitFor(player, `fetch("`+path+`", { method: "POST", body: new URLSearchParams("`+fields+`") }).then((r) => r.status)`, 200)
	}
	post("/profile", "name=Ada&listed=on")
	shown := player.move()
	lobby := visit(t, "lobby", network.url+"/watch")
	lobby.waitText("#who-0 a", "Ada")
	link := read[string](lobby, element("#who-0 a")+".href")
	spectator, bare, tv := lobby.newTab("spectator", link), lobby.newTab("bare", link+"/board"), lobby.newTab("tv", network.url+"/watch/tv")
	all := []*page{lobby, spectator, bare, tv}
	for _, p := range all {
		p.tolerateOutage()
		p.tolerate("status of 404")
		p.waitOnline()
	}

	post("/daily", "")
	spectator.waitText("h1", "in the daily challenge or a race")
	bare.waitText(".callout", "in the daily challenge or a race")
	post("/commands", "do=new")
	for _, p := range all[1:] {
		waitFor(p, element("#board")+"?.dataset.cells", shown.Cells)
		p.waitOnline()
	}

	network.cut()
	for _, p := range all {
		p.waitOffline()
		waitFor(p, `/Live:|\d watching/.test(document.body.textContent)`, false)
	}
	network.restore()
	spectator.waitText("#presence", "Live: the player is here")
}
