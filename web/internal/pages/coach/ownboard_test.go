package coach_test

import (
	"net/http"
	"testing"

	"live2048/game"
	"live2048/web/internal/webtest"
)

func TestOnesOwnBoardIsNotAnalysedWhileItCanRank(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, other := c.Named("Ada"), c.Named("Bo")
		frame := g.Play(`data-moves="15"`)
		own, err := game.ParseBoard(frame.Data("cells"))
		webtest.Check(t, err)
		for way := range game.Orientations {
			query := "analysis?rules=original&position=" + own.Oriented(way).String()
			g.Get("/"+query).Want(http.StatusForbidden, `href="/hint"`).Lacks(`class="options"`)
			g.Get("/api/"+query).Want(http.StatusForbidden, "own_board", "ask for a hint")
		}
		ordinary := "/analysis?position=" + own.String()
		other.Get(ordinary).Want(http.StatusOK)
		c.Stranger().Get("/api" + ordinary).Want(http.StatusOK)
		g.Get("/").Lacks(">Assisted<")

		g.PlayDaily("10")
		g.Get("/analysis?position="+g.Get("/").Data("cells")).Want(http.StatusForbidden, "without the coach").Lacks(`href="/hint"`)
		g.Get(ordinary).Want(http.StatusForbidden).Lacks(`href="/hint"`)
		g.Post("/daily/leave")
		g.Command("hint")
		g.Get(ordinary).Want(http.StatusOK)
	})
}

func TestAPracticeGameGetsNoAdviceForAGameThatCanRank(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		own := g.Play(`data-moves="15"`).Data("cells")
		g.Post("/games", "position", own, "asked", "yes").Want(http.StatusSeeOther)
		for _, command := range []string{"hint", "auto 1"} {
			webtest.WantEqual(t, "whether "+command+" is refused", g.Command(command).Has("a game of yours that still ranks"), true)
		}
		g.Play(`data-moves="1"`)
		webtest.WantEqual(t, "whether a hint after a move is given", g.Command("hint").Has("Assisted"), true)
	})
}
