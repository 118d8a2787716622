package web

import (
	"net/http"
	"net/url"
	"strings"
	"testing"
)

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
