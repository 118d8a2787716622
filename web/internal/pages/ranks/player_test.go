package ranks_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"live2048/web/admin"
	"live2048/web/internal/webtest"
)

func pageOf(g *webtest.Guest) string { return g.Get("/profile").Find(`href="(/players/[^"]+)"`) }

func TestAPlayersPageHasOnlyWhatTheyHaveListed(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, reader := c.Named("Ada", "size", "2"), c.Stranger()
		ranked := ada.Finish()
		ada.Post("/games", "size", "2x3")
		ada.Command("hint")
		assisted := ada.Finish()
		ada.Post("/games", "size", "5")
		current := ada.Play(`data-moves="3"`)

		path := reader.Get("/leaderboard?size=2").Find(`href="(/players/[^"]+)"`)
		webtest.WantEqual(t, "the page under You", pageOf(ada), path)
		private := ada.WatchPath()
		page := reader.Get(path).Want(http.StatusOK, "<bdi>Ada</bdi>", "/games/"+ranked.Data("game"), `href="/watch/`).Lacks(assisted.Data("game"), private)
		webtest.WantEqual(t, "the board", page.Data("cells"), current.Data("cells"))
		reader.Get(strings.Replace(private, "/watch/", "/players/", 1)).Want(http.StatusNotFound)

		ada.PlayDaily("20")
		webtest.WantEqual(t, "the board during a daily", reader.Get(path).Want(http.StatusOK, "Daily 2000-01-01").Data("cells"), "")

		ada.Post("/profile", "name", "Ada")
		reader.Get(path).Want(http.StatusNotFound, "left the public lists")
		reader.Post(path + "/report").Want(http.StatusNotFound)
	})
}

func TestNamesThatLookAlikeAreNumbered(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		var shown []string
		for _, name := range []string{"Mira", "mira", "Мirа", "Mira #2", "Bo ♯2", "Mina", "", ""} {
			shown = append(shown, c.Stranger().Get(pageOf(c.Named(name))).Names())
		}
		webtest.WantEqual(t, "the names", strings.Join(shown, ", "), "Mira, mira #2, Мirа #3, Mira #2 #1, Bo ♯2 #1, Mina, Anonymous, Anonymous #2")
	})
}

func TestVisitorsReportsReachTheOperator(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, reader := c.Named("Ada", "size", "2"), c.Stranger()
		key, path := ada.Finish().Data("game"), pageOf(ada)
		for _, about := range []string{"", key, key} {
			time.Sleep(time.Second)
			reader.Get(reader.Post(path+"/report", "about", about).Location()).Want(http.StatusOK, "Thank you")
		}
		reader.Post(path+"/report", "about", c.Named("Bo", "size", "2").Finish().Data("game")).Want(http.StatusNotFound)
		for _, want := range []string{`\n\S+ +2 +game ` + key + ` .* Ada\n\S+ +1 +the name .* Ada\n$`, `NAME\n$`} {
			var list strings.Builder
			webtest.Check(t, admin.ListReports(t.Context(), c.Config.DB, true, &list))
			if !regexp.MustCompile(want).MatchString(list.String()) {
				t.Errorf("the reports are\n%s", &list)
			}
		}
	})
}

func TestAPlayersPageHasEachRankedGameOnce(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada := c.Named("Ada", "size", "3")
		ada.Finish()
		c.RestartAt("2000-01-02 08:00:00")
		ada.Command("new")
		today := ada.Play(`data-moves="8"`).Data("game")
		ada.Post("/games", "size", "2", "asked", "yes")
		time.Sleep(time.Second)
		page := c.Stranger().Get(pageOf(ada)).Want(http.StatusOK, "3×3 · Today", `<option value="`+today).Lacks("This week")
		webtest.WantEqual(t, "the rows", len(page.Rows()), 2)
	})
}
