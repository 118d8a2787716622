package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
)

func TestUndoGoesBackThroughEveryLegAndBringsTheSameTiles(t *testing.T) {
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	v := s.player("size", "6")
	l := v.dial("/ws")
	boards := l.playBoards(140)

	var directions []string
	for move := 139; move >= 0; move-- {
		directions = append(directions, l.ask("ping").data("last"))
		wantEqual(t, "the board after undoing to "+strconv.Itoa(move), l.ask("undo").data("cells"), boards[move])
	}
	wantEqual(t, "the answer at the start", l.ask("undo").text("notice"), "There is no move to undo.")

	for move := 1; move <= 140; move++ {
		wantEqual(t, "the board after playing again", l.ask(directions[140-move]).data("cells"), boards[move])
	}
	s.restart()
	page := v.get("/").want(http.StatusOK, "Assisted")
	wantEqual(t, "the best", page.text("best"), "0")
	wantEqual(t, "the replay", v.get("/games/"+page.data("game")+"?move=64").data("cells"), boards[64])
}

func TestUndoRevivesALostGame(t *testing.T) {
	s := startSite(t)
	v, replay := s.finishedGame()
	wantEqual(t, "the status", v.dial("/ws").ask("undo").data("status"), "playing")
	s.visitor().get(replay).want(http.StatusNotFound)
}

func TestAReplayShowsEveryMove(t *testing.T) {
	s := startSite(t, func(c *Config) { c.Unlimited = true })
	v := s.player("size", "5")
	l := v.dial("/ws")
	boards := l.playBoards(200)
	path := "/games/" + l.ask("ping").data("game")

	wantEqual(t, "the default move", v.get(path).data("cells"), boards[200])
	for _, move := range []int{0, 1, 63, 64, 65, 128, 129, 192, 193, 200} {
		query := "?move=" + strconv.Itoa(move)
		wantEqual(t, "the board at "+query, v.get(path+query).data("cells"), boards[move])
		frame := v.get(path + "/frames" + query).find(`(?s)<template data-move="` + strconv.Itoa(move) + `"(.*?)</template>`)
		wantEqual(t, "the frame at "+query, markup(frame).data("cells"), boards[move])
	}
	for _, move := range []string{"201", "-1", "1.5", "end"} {
		v.get(path+"?move="+move).want(http.StatusBadRequest, "Its moves go from 0 to 200")
	}

	made := 0
	for !strings.Contains(","+strings.ReplaceAll(boards[made], "/", ",")+",", ",64,") {
		made++
	}
	wantEqual(t, "the move that made 64", v.get(path).find(`data-seek="(\d+)"><b class="chip" data-v="6"`), strconv.Itoa(made))
}

func TestOnlyAFinishedGameIsOpenToOthers(t *testing.T) {
	s := startSite(t)
	stranger := s.player()
	unfinished := "/games/" + s.player().get("/").data("game")
	owner, finished := s.finishedGame()

	for _, path := range []string{"", "/frames", "/record", "/judgement"} {
		stranger.get(unfinished + path).want(http.StatusNotFound)
		s.visitor().get(finished + path).want(http.StatusOK)
	}
	for _, action := range []string{"/practice", "/resume", "/delete"} {
		stranger.post(unfinished + action).want(http.StatusNotFound)
	}
	stranger.post(finished + "/resume").want(http.StatusForbidden)
	stranger.post(finished + "/delete").want(http.StatusForbidden)

	owner.get("/").want(http.StatusOK, `href="`+finished+`"`)
	stranger.get(owner.watchPath()).want(http.StatusOK, `href="`+finished+`"`)
}

func TestPlayFromHereStartsPractice(t *testing.T) {
	s := startSite(t)
	_, replay := s.finishedGame()
	v := s.visitor()
	v.post(replay+"/practice", "move", "3").want(http.StatusSeeOther)
	page := v.get("/").want(http.StatusOK, "Practice", `data-moves="0"`)
	wantEqual(t, "the position", page.data("cells"), v.get(replay+"?move=3").data("cells"))

	v.post(replay + "/practice").want(http.StatusSeeOther)
	wantEqual(t, "the status of practice from the end", v.get("/").data("status"), "playing")
}
