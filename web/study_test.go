package web

import (
	"html"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/web/internal/study"
)

// press follows the link of a study's control.
func (v *visitor) press(page reply, name string) reply {
	v.t.Helper()
	address := page.find(`data-do="` + name + `[" ][^>]*href="([^"]+)"`)
	if address == "" {
		v.t.Fatalf("the page has no link for %s", name)
	}
	return v.get(html.UnescapeString(address)).want(http.StatusOK)
}

func (r reply) address() string { return html.UnescapeString(r.data("address")) }

func TestAnalysisPlaysLinesAndStoresNothing(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	v := s.visitor()
	start := v.get("/analysis?position="+aboutToLose).want(http.StatusOK, "Chance of 2048", v.analysis("").Moves["left"].Reason)
	wantEqual(t, "the cookie", start.header.Get("Set-Cookie"), "")
	lost := v.press(start, "left").want(http.StatusOK, "No move is left")
	wantEqual(t, "the position taken back", v.press(lost, "back").data("cells"), aboutToLose)
	wantEqual(t, "the position made again", v.press(v.press(lost, "back"), "forward").data("cells"), lost.data("cells"))
	wantEqual(t, "the position after the same move", v.press(v.press(lost, "back"), "left").data("cells"), lost.data("cells"))
	wantEqual(t, "the line after a look at the editor", v.press(v.press(lost, "edit"), "edit").address(), lost.address())

	placing := v.press(v.press(v.press(lost, "first"), "dealing"), "down").want(http.StatusOK, "Place the new tile")
	placed := v.press(placing, "four-0")
	const want = "4,256,128,64/512,8,16,32/4,4,64,8/16,32,8,16"
	wantEqual(t, "the position with a placed tile", placed.data("cells"), want)
	wantEqual(t, "the shared position", s.visitor().get(placed.address()).want(http.StatusOK, "move 1 of 1").data("cells"), want)
	shortened, _, _ := strings.Cut(placed.address(), "&line=")
	wantEqual(t, "the position of a cut address", v.get(shortened+"&line=d0").want(http.StatusOK).data("cells"), want)

	player := s.player("size", "3")
	before := player.get("/").data("cells")
	player.press(player.get("/analysis"), "left")
	wantEqual(t, "the player's game", player.get("/").lacks("Assisted").data("cells"), before)
}

func TestAnalysisTakesEditsAndPastes(t *testing.T) {
	t.Parallel()
	v := startSite(t).visitor()
	for query, want := range map[string]string{
		"position=2,0/0,4&edit=yes&tile=64&cell=1":  "2,64/0,4",
		"position=2,0/0,4&edit=yes&tile=0&cell=0":   "0,0/0,4",
		"position=2,0/0,4&edit=yes&tile=8&cell=4":   "2,0/0,4",
		"position=2,0/0,4&edit=yes&size=2x3":        "2,0,0/0,4,0",
		"position=0,0/0,0":                          "0,0/0,0",
		"position=2,0/0,4&paste=[[8,0],[0,2]]":      "8,0/0,2",
		"position=" + url.QueryEscape("2\t\n\t4"):   "2,0/0,4",
		"position=1099511627776,1099511627776/0,0":  "1099511627776,1099511627776/0,0",
		"position=2,0/0,4&from=2,2/0,0&line=l112":   "2,0/0,4",
		"position=2,0/0,4&from=2,0/0,4&at=9&slid=x": "2,0/0,4",
	} {
		wantEqual(t, query, v.get("/analysis?"+query).want(http.StatusOK).data("cells"), want)
	}
	refused := v.get("/analysis?position=2,0/0,4&paste="+url.QueryEscape("2,<3>\u202e/0,0")).want(http.StatusBadRequest, "is not a tile", "2,<3>")
	wantEqual(t, "the position beside a refused paste", refused.lacks("\u202e").data("cells"), "2,0/0,4")
	v.get("/analysis?rules=x").want(http.StatusBadRequest, "“x”")
	v.get("/analysis?edit=yes&tile=3").want(http.StatusBadRequest, "“3” is not a tile")
}

func TestARetryAnswersEachMoveWithItsReason(t *testing.T) {
	t.Parallel()
	const crowded = "256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2" // up and right are safe, and down loses
	v := startSite(t).player("position", crowded)
	replay := "/games/" + v.dial("/ws").ask("down").data("game")
	v.awaitReview(replay).want(http.StatusOK, "Move 1 threw the game away. Down leaves one free cell", replay+"/mistakes?step=1", "/analysis?position="+crowded)

	task := v.get(replay+"/mistakes").want(http.StatusOK, "Down was played here.")
	wantEqual(t, "the position to try", task.data("cells"), crowded)
	v.press(task, "down").want(http.StatusOK, "Down again", "100% of the time; a better move cannot lose")
	wrong := v.press(task, "left").want(http.StatusOK, `data-state="wrong"`, "80% of the time", `<i data-at="33">`)
	wantEqual(t, "the position to try again", v.press(wrong, "next").data("cells"), crowded)
	for _, good := range []string{"up", "right"} {
		v.press(task, good).want(http.StatusOK, `data-state="right"`, "cannot lose at once, while Down", "Play from here")
	}
	v.press(task, "show").want(http.StatusOK, `data-state="shown"`)
	v.get(replay+"/mistakes?step=2").want(http.StatusNotFound, "from 1 to 1")

	v.dial("/ws").ask("undo")
	for _, part := range []string{"/mistakes", "/judgement", "/timeline"} {
		v.get(replay+part).want(http.StatusForbidden, "once it is finished")
	}
	v.get(replay).want(http.StatusOK).lacks(`id="judgement"`)
}

func TestTheLessonsLeadFromOneToTheNextInEachLanguage(t *testing.T) {
	skipIfShort(t)
	t.Parallel()
	s := startSite(t)
	for _, l := range i18n.Languages() {
		v := s.visitor()
		v.header.Set("Accept-Language", l.Tag)
		page := v.get(v.get("/learn").want(http.StatusOK).lacks("lesson.").find(`class="cover" href="([^"]+)"`))
		for _, lesson := range study.Lessons {
			for _, step := range lesson.Steps {
				wantEqual(t, "the position in "+lesson.Name, page.lacks("lesson.").data("cells"), step.Board.String())
				for _, d := range game.Directions() {
					v.get(page.address() + "&try=" + d.String()).want(http.StatusOK).lacks("lesson.")
				}
				page = v.press(v.press(page, step.Answers[0].Move.String()).want(http.StatusOK, `data-state="right"`).lacks("lesson."), "next")
			}
		}
		page.want(http.StatusOK, `data-socket="/ws"`)
	}
	s.visitor().get("/learn/merging?try=up").want(http.StatusOK, "no two equal ones meet")
	s.visitor().get("/learn/cheating").want(http.StatusNotFound)
}

func TestNewcomersAndThoseWhoLoseEarlyAreOfferedTheLessons(t *testing.T) {
	t.Parallel()
	v := startSite(t).visitor()
	v.get("/").want(http.StatusOK, ">Learn how</a>")
	wantEqual(t, "the offer after an early loss", v.dial("/ws").playUntil(`data-status="over"`).has("Learn how to get further"), true)
}
