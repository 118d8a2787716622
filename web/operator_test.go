package web

import (
	"net/http"
	"strings"
	"testing"

	"live2048/web/internal/api"
)

func TestABannedPlayerStaysOffThePublicLists(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	v, replay := s.listedPlayer("Spam")
	ranks := func() bool { return s.visitor().get("/leaderboard?size=2x2").has(replay) }
	wantEqual(t, "whether they rank at first", ranks(), true)

	number, err := SetBanned(t.Context(), s.config.DB, "https://2048.example.com"+replay, true)
	check(t, err)
	v.post("/profile", "name", "Other", "listed", "on").want(http.StatusForbidden, "taken you off its public lists", " disabled")
	v.post("/profile", "name", "Other").want(http.StatusSeeOther)
	wantEqual(t, "whether they rank", ranks(), false)
	wantEqual(t, "whether they are invited to", v.get("/leaderboard").has("/profile?back") || v.get("/watch").has("/profile?back"), false)
	v.get(replay).want(http.StatusOK)

	_, err = SetBanned(t.Context(), s.config.DB, number, false)
	check(t, err)
	v.post("/profile", "listed", "on").want(http.StatusSeeOther)
	wantEqual(t, "whether they rank once the ban is lifted", ranks(), true)
}

func TestAnOperatorFindsAndRemovesOnePlayer(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	hoarder, _ := s.listedPlayer("Twin")
	_, kept := s.listedPlayer("Twin")
	imported, socket := hoarder.upload(longRecord(t, 20_000)).location(), hoarder.dial("/ws")
	for given, refusal := range map[string]string{"Twin": "2 players are called", "Nobody": "no player", "": "no player"} {
		if err := RemovePlayer(t.Context(), s.config.DB, given); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("removing %q: %v", given, err)
		}
	}

	var list strings.Builder
	check(t, ListLargest(t.Context(), s.config.DB, &list))
	first := strings.Fields(strings.Split(list.String(), "\n")[1])
	wantEqual(t, "the first row's games and moves", first[0]+" "+first[1], "2 20000")
	check(t, RemovePlayer(t.Context(), s.config.DB, first[2]))
	socket.wantClose(4404)
	s.visitor().get(imported).want(http.StatusNotFound)
	s.visitor().get(kept).want(http.StatusOK)
}

func TestAnOperatorRemovesANameWhileServing(t *testing.T) {
	for _, by := range []string{"name", "lobby link", "replay link"} {
		inCalendar(t, func(t *testing.T, c calendar) {
			g, replay := c.onEveryList("Quokka")
			bystander, public := c.named("Wombat"), g.firstInLobby()
			watching := c.stranger().dial(public + "/ws")
			given := map[string]string{"name": " Quokka", "lobby link": c.url + public, "replay link": c.url + replay + "?move=1"}[by]
			for _, want := range []int{1, 0} {
				n, err := RemoveName(t.Context(), c.config.DB, given)
				check(t, err)
				wantEqual(t, "the number of names removed by "+by, n, want)
			}
			watching.wantClose(api.CloseGone)
			for _, path := range append([]string{"/profile"}, publicLists...) {
				g.get(path).want(http.StatusOK).lacks("Quokka")
			}
			bystander.get("/profile").want(http.StatusOK, "Wombat")
			g.play(`data-moves="1"`)
		})
	}
}
