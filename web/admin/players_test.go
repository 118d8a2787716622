package admin_test

import (
	"net/http"
	"strings"
	"testing"

	"live2048/web/admin"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func TestABannedPlayerStaysOffThePublicLists(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	v, replay := s.ListedPlayer("Spam")
	ranks := func() bool { return s.Visitor().Get("/leaderboard?size=2x2").Has(replay) }
	webtest.WantEqual(t, "whether they rank at first", ranks(), true)

	number, err := admin.SetBanned(t.Context(), s.Config.DB, "https://2048.example.com"+replay, true)
	webtest.Check(t, err)
	v.Post("/profile", "name", "Other", "listed", "on").Want(http.StatusForbidden, "taken you off its public lists", " disabled")
	v.Post("/profile", "name", "Other").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "whether they rank", ranks(), false)
	webtest.WantEqual(t, "whether they are invited to", v.Get("/leaderboard").Has("/profile?back") || v.Get("/watch").Has("/profile?back"), false)
	v.Get(replay).Want(http.StatusOK)

	_, err = admin.SetBanned(t.Context(), s.Config.DB, number, false)
	webtest.Check(t, err)
	v.Post("/profile", "listed", "on").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "whether they rank once the ban is lifted", ranks(), true)
}

func TestAnOperatorFindsAndRemovesOnePlayer(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	hoarder, _ := s.ListedPlayer("Twin")
	_, kept := s.ListedPlayer("Twin")
	imported, socket := hoarder.Upload(webtest.LongRecord(t, 20_000)).Location(), hoarder.Dial("/ws")
	for given, refusal := range map[string]string{"Twin": "2 players are called", "Nobody": "no player", "": "no player"} {
		if err := admin.RemovePlayer(t.Context(), s.Config.DB, given); err == nil || !strings.Contains(err.Error(), refusal) {
			t.Errorf("removing %q: %v", given, err)
		}
	}

	for _, banned := range []bool{true, false} {
		_, err := admin.SetBanned(t.Context(), s.Config.DB, "Twin #2", banned)
		webtest.WantEqual(t, "whether Twin #2 is found while listed", err == nil, banned)
	}

	var list strings.Builder
	webtest.Check(t, admin.ListLargest(t.Context(), s.Config.DB, &list))
	first := strings.Fields(strings.Split(list.String(), "\n")[1])
	webtest.WantEqual(t, "the first row's games and moves", first[0]+" "+first[1], "2 20000")
	webtest.Check(t, admin.RemovePlayer(t.Context(), s.Config.DB, first[2]))
	socket.WantClose(4404)
	s.Visitor().Get(imported).Want(http.StatusNotFound)
	s.Visitor().Get(kept).Want(http.StatusOK)
}

func TestAnOperatorRemovesANameWhileServing(t *testing.T) {
	for _, by := range []string{"name", "lobby link", "replay link"} {
		webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
			g, replay := c.OnEveryList("Quokka")
			bystander, public := c.Named("Wombat"), g.FirstInLobby()
			watching := c.Stranger().Dial(public + "/ws")
			given := map[string]string{"name": " Quokka", "lobby link": c.URL + public, "replay link": c.URL + replay + "?move=1"}[by]
			for _, want := range []int{1, 0} {
				n, err := admin.RemoveName(t.Context(), c.Config.DB, given)
				webtest.Check(t, err)
				webtest.WantEqual(t, "the number of names removed by "+by, n, want)
			}
			watching.WantClose(api.CloseGone)
			for _, path := range append([]string{"/profile"}, webtest.PublicLists...) {
				g.Get(path).Want(http.StatusOK).Lacks("Quokka")
			}
			bystander.Get("/profile").Want(http.StatusOK, "Wombat")
			g.Play(`data-moves="1"`)
		})
	}
}
