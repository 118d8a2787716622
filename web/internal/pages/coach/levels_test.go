package coach_test

import (
	"fmt"
	"net/http"
	"testing"
	"testing/synctest"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

const midGame = "256,64,16,4/4,8,4,2/2,0,0,0/0,0,2,0"

func TestAnAnalysisTakesALevelAndAGoal(t *testing.T) {
	v := webtest.Start(t).Visitor()
	ask := func(query string) webtest.Reply { return v.Get("/api/analysis?position=" + query) }
	answer := func(query string) api.Analysis {
		return webtest.Decoded[api.Analysis](t, ask(query).Want(http.StatusOK).Markup)
	}
	for query, want := range map[string]string{
		midGame:                                         "coach 2048",
		midGame + "&level=medium":                       "medium 1024",
		midGame + "&level=easy&goal=4096":               "easy 4096",
		midGame + "&level=hard&rules=roomy":             "coach 0",
		"4096,0,0,0/0,0,0,0/0,0,0,0/0,0,0,2&level=hard": "coach 8192",
		"32,4,2,2/2,128,16,4&goal=512":                  "coach 512",
	} {
		got := answer(query)
		webtest.WantEqual(t, query, fmt.Sprint(got.Level, " ", got.Goal), want)
	}
	board, err := game.ParseBoard(midGame)
	webtest.Check(t, err)
	own, err := rival.Hard.Advise(game.Standard, board, 11)
	webtest.Check(t, err)
	told := answer(midGame + "&level=hard&goal=2048").Moves[own.Best.String()]
	webtest.WantEqual(t, "Hard's chance", *told.Chance, api.Fraction(own.Options[own.Best].Chance))

	ask(midGame+"&level=easy&goal=256").Want(http.StatusBadRequest, "from 512 to 4096")
	ask(midGame+"&rules=roomy&goal=512").Want(http.StatusBadRequest, "no_goals")
	ask(midGame+"&goal=500").Want(http.StatusBadRequest, "500")
	ask(midGame+"&level=master").Want(http.StatusBadRequest, "is not a level")
}

func TestAnAnalysisSaysWhichMovesAreAsGood(t *testing.T) {
	v := webtest.Start(t).Visitor()
	for query, want := range map[string]int{
		"64,8,0,0/4,0,2,0/0,0,0,0/0,0,0,0&level=coach":           3,
		"64,8,0,0/4,0,2,0/0,0,0,0/0,0,0,0&level=expert&goal=256": 3,
		"32,4,2,2/2,128,16,4":                                    0,
	} {
		webtest.WantEqual(t, "the tags on "+query, v.Get("/analysis?position="+query).Count(">As good<"), want)
		webtest.WantEqual(t, "the JSON of "+query, v.Get("/api/analysis?position="+query).Count(`"as_good":true`), want+1)
	}
}

func TestOnlyAMoveThatMakesTheGoalHasAChanceOfOne(t *testing.T) {
	reply := webtest.Start(t).Visitor().Get("/api/analysis?position=1024,1024,0,0/0,0,0,0/0,0,0,0/0,0,0,2")
	for name, move := range webtest.Decoded[api.Analysis](t, reply.Want(http.StatusOK).Markup).Moves {
		makes := name == "left" || name == "right"
		if (*move.Chance == 1) != makes || move.AsGood != makes || *move.Chance < 0.99 {
			t.Errorf("%s has a chance of %v, and as_good is %v", name, *move.Chance, move.AsGood)
		}
	}
}

func TestTheAnalysisBoardKeepsItsLevelAlongALine(t *testing.T) {
	v := webtest.Start(t).Visitor()
	page := v.Get("/analysis?position="+midGame).Want(http.StatusOK, "A Medium player’s chance of 1024")
	for _, control := range []string{"hard", "goal-512", "left", "dealing"} {
		page = v.Get(page.Find(`href="([^"]+)" data-do="`+control+`"`) + page.Find(`data-do="`+control+`"[^>]* href="([^"]+)"`))
	}
	page.Want(http.StatusOK, "A Hard player’s chance of 512")
	v.Get("/analysis?level=hard&position=32,4,2,2/2,128,16,4").Want(http.StatusOK, "The coach’s chance of 256").Lacks(`data-do="hard"`)
}

func TestChancesAreAtThePlayersOwnLevel(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		beginner := c.Named("Ada")
		beginner.Finish() // by going round the directions
		beginner.Command("new")
		synctest.Wait() // for the game to be summed up
		beginner.Get("/analysis?position="+midGame).Want(http.StatusOK, "An Easy player’s chance of 512")
		c.Stranger().Get(beginner.WatchPath()+"?chance=on").Want(http.StatusOK, "An Easy player’s chance of 512")
	})
}
