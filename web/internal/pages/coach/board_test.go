package coach_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"live2048/web/internal/webtest"
)

func TestAnalysisPlaysLinesAndStoresNothing(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	v := s.Visitor()
	start := v.Get("/analysis?level=coach&position="+webtest.AboutToLose).Want(http.StatusOK, "The coach’s chance of 2048", v.Analysis("").Moves["left"].Reason)
	webtest.WantEqual(t, "the cookie", start.Header.Get("Set-Cookie"), "")
	lost := v.Press(start, "left").Want(http.StatusOK, "No move is left")
	webtest.WantEqual(t, "the position taken back", v.Press(lost, "back").Data("cells"), webtest.AboutToLose)
	webtest.WantEqual(t, "the position made again", v.Press(v.Press(lost, "back"), "forward").Data("cells"), lost.Data("cells"))
	webtest.WantEqual(t, "the position after the same move", v.Press(v.Press(lost, "back"), "left").Data("cells"), lost.Data("cells"))
	webtest.WantEqual(t, "the line after a look at the editor", v.Press(v.Press(lost, "edit"), "edit").Address(), lost.Address())

	placing := v.Press(v.Press(v.Press(lost, "first"), "dealing"), "down").Want(http.StatusOK, "Place the new tile")
	placed := v.Press(placing, "four-0")
	const want = "4,256,128,64/512,8,16,32/4,4,64,8/16,32,8,16"
	webtest.WantEqual(t, "the position with a placed tile", placed.Data("cells"), want)
	webtest.WantEqual(t, "the shared position", s.Visitor().Get(placed.Address()).Want(http.StatusOK, "move 1 of 1").Data("cells"), want)
	shortened, _, _ := strings.Cut(placed.Address(), "&line=")
	webtest.WantEqual(t, "the position of a cut address", v.Get(shortened+"&line=d0").Want(http.StatusOK).Data("cells"), want)

	player := s.Player("size", "3")
	before := player.Get("/").Data("cells")
	player.Press(player.Get("/analysis"), "left")
	webtest.WantEqual(t, "the player's game", player.Get("/").Lacks("Assisted").Data("cells"), before)
}

func TestAnalysisTakesEditsAndPastes(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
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
		webtest.WantEqual(t, query, v.Get("/analysis?"+query).Want(http.StatusOK).Data("cells"), want)
	}
	refused := v.Get("/analysis?position=2,0/0,4&paste="+url.QueryEscape("2,<3>\u202e/0,0")).Want(http.StatusBadRequest, "is not a tile", "2,<3>")
	webtest.WantEqual(t, "the position beside a refused paste", refused.Lacks("\u202e").Data("cells"), "2,0/0,4")
	v.Get("/analysis?rules=x").Want(http.StatusBadRequest, "“x”")
	v.Get("/analysis?edit=yes&tile=3").Want(http.StatusBadRequest, "“3” is not a tile")
}
