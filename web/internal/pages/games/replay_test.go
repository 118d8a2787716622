package games_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"live2048/web"
	"live2048/web/internal/webtest"
)

func TestUndoGoesBackThroughEveryLegAndBringsTheSameTiles(t *testing.T) {
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	v := s.Player("size", "6")
	l := v.Dial("/ws")
	boards := l.PlayBoards(140)

	var directions []string
	for move := 139; move >= 0; move-- {
		directions = append(directions, l.Ask("ping").Data("last"))
		webtest.WantEqual(t, "the board after undoing to "+strconv.Itoa(move), l.Ask("undo").Data("cells"), boards[move])
	}
	webtest.WantEqual(t, "the answer at the start", l.Ask("undo").Text("notice"), "There is no move to undo.")

	for move := 1; move <= 140; move++ {
		webtest.WantEqual(t, "the board after playing again", l.Ask(directions[140-move]).Data("cells"), boards[move])
	}
	s.Restart()
	page := v.Get("/").Want(http.StatusOK, "Assisted")
	webtest.WantEqual(t, "the best", page.Text("best"), "0")
	webtest.WantEqual(t, "the replay", v.Get("/games/"+page.Data("game")+"?move=64").Data("cells"), boards[64])
}

func TestUndoRevivesALostGame(t *testing.T) {
	s := webtest.Start(t)
	v, replay := s.FinishedGame()
	webtest.WantEqual(t, "the status", v.Dial("/ws").Ask("undo").Data("status"), "playing")
	s.Visitor().Get(replay).Want(http.StatusNotFound)
}

func TestAReplayShowsEveryMove(t *testing.T) {
	s := webtest.Start(t, func(c *web.Config) { c.Unlimited = true })
	v := s.Player("size", "5")
	l := v.Dial("/ws")
	boards := l.PlayBoards(200)
	path := "/games/" + l.Ask("ping").Data("game")

	webtest.WantEqual(t, "the default move", v.Get(path).Data("cells"), boards[200])
	for _, move := range []int{0, 1, 63, 64, 65, 128, 129, 192, 193, 200} {
		query := "?move=" + strconv.Itoa(move)
		webtest.WantEqual(t, "the board at "+query, v.Get(path+query).Data("cells"), boards[move])
		frame := v.Get(path + "/frames" + query).Find(`(?s)<template data-move="` + strconv.Itoa(move) + `"(.*?)</template>`)
		webtest.WantEqual(t, "the frame at "+query, webtest.Markup(frame).Data("cells"), boards[move])
	}
	for _, move := range []string{"201", "-1", "1.5", "end"} {
		v.Get(path+"?move="+move).Want(http.StatusBadRequest, "Its moves go from 0 to 200")
	}

	made := 0
	for !strings.Contains(","+strings.ReplaceAll(boards[made], "/", ",")+",", ",64,") {
		made++
	}
	webtest.WantEqual(t, "the move that made 64", v.Get(path).Find(`data-seek="(\d+)"><b class="chip" data-v="6"`), strconv.Itoa(made))
}

func TestOnlyAFinishedGameIsOpenToOthers(t *testing.T) {
	s := webtest.Start(t)
	stranger := s.Player()
	unfinished := "/games/" + s.Player().Get("/").Data("game")
	owner, finished := s.FinishedGame()

	for _, path := range []string{"", "/frames", "/record", "/judgement"} {
		stranger.Get(unfinished + path).Want(http.StatusNotFound)
		s.Visitor().Get(finished + path).Want(http.StatusOK)
	}
	for _, action := range []string{"/practice", "/resume", "/delete"} {
		stranger.Post(unfinished + action).Want(http.StatusNotFound)
	}
	stranger.Post(finished + "/resume").Want(http.StatusForbidden)
	stranger.Post(finished + "/delete").Want(http.StatusForbidden)

	owner.Get("/").Want(http.StatusOK, `href="`+finished+`"`)
	stranger.Get(owner.WatchPath()).Want(http.StatusOK, `href="`+finished+`"`)
}

func TestPlayFromHereStartsPractice(t *testing.T) {
	s := webtest.Start(t)
	_, replay := s.FinishedGame()
	v := s.Visitor()
	v.Post(replay+"/practice", "move", "3").Want(http.StatusSeeOther)
	page := v.Get("/").Want(http.StatusOK, "Practice", `data-moves="0"`)
	webtest.WantEqual(t, "the position", page.Data("cells"), v.Get(replay+"?move=3").Data("cells"))

	v.Post(replay + "/practice").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the status of practice from the end", v.Get("/").Data("status"), "playing")
}
