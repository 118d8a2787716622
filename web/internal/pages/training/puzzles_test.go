package training_test

import (
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/drill"
	"live2048/game/puzzle"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func boardOf(t *testing.T, page webtest.Reply) game.Board {
	t.Helper()
	b, err := game.ParseBoard(page.Data("cells"))
	webtest.Check(t, err)
	return b
}

// solve plays a puzzle's line from its page, which may show it turned.
func solve(t *testing.T, v *webtest.Visitor, page webtest.Reply, p puzzle.Puzzle) webtest.Reply {
	t.Helper()
	for left := p.Moves; page.Data("state") == "asked"; left-- {
		page = v.Press(page, p.Solver().SureMoves(boardOf(t, page), left)[0].String())
	}
	return page.Want(http.StatusOK, `data-state="right"`)
}

func fail(t *testing.T, v *webtest.Visitor, page webtest.Reply, p puzzle.Puzzle) webtest.Reply {
	t.Helper()
	b, all := boardOf(t, page), game.Directions()
	wrong := slices.IndexFunc(all[:], func(d game.Direction) bool { return b.Slide(d).Moved && d != p.Solver().SureMoves(b, p.Moves)[0] })
	return v.Press(page, all[wrong].String()).Want(http.StatusOK, `data-state="wrong"`)
}

func puzzleOn(page webtest.Reply) puzzle.Puzzle {
	n, _ := strconv.Atoi(page.Find(`data-address="/puzzles/(\d+)`))
	p, _ := puzzle.Numbered(n)
	return p
}

func TestPuzzlesFollowThePlayerAndOnlyTheFirstTryCounts(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	page := v.Get("/puzzles").Want(http.StatusOK, "Grade 1 of 8").Lacks("/analysis?")
	first := puzzleOn(page)
	v.Get(page.Address()+"?show=yes").Want(http.StatusOK, "The move was")
	webtest.WantEqual(t, "the puzzle after a look", puzzleOn(v.Get("/puzzles")), first)
	for range 5 {
		page = v.Press(solve(t, v, page, puzzleOn(page)), "next")
	}
	page.Want(http.StatusOK, "Grade 4 of 8")
	p := puzzleOn(page)
	refuted := fail(t, v, page, p).Want(http.StatusOK, "in row", "<i data-at=", "comes back tomorrow")
	solve(t, v, v.Press(refuted, "next"), p).Lacks("in a row")
	solve(t, v, v.Get("/puzzles/"+strconv.Itoa(first.Number)), first)
	v.Get("/learn/progress").Want(http.StatusOK, "first try: 5 of 6", "Grade 3 of 8")
	v.Get("/learn").Want(http.StatusOK, "Waiting: 1. The next comes back in 20 hours.")
}

func TestAPuzzleHasALinkAndJSONThatGiveNothingAway(t *testing.T) {
	t.Parallel()
	v, p := webtest.Start(t).Visitor(), puzzle.All()[6]
	got := webtest.Decoded[api.Puzzle](t, v.Get("/api/puzzles/7").Want(http.StatusOK).Markup)
	webtest.WantEqual(t, "the JSON", got, api.Puzzle{
		Number: 7, Of: len(puzzle.All()), Kind: string(p.Kind), Rules: "standard", Position: p.Board.String(), Tile: p.Tile.Value(), Moves: p.Moves, Grade: p.Grade,
	})
	v.Get("/puzzles/7").Want(http.StatusOK, `/puzzles/7/preview.png"`)
	v.Get("/puzzles/7/preview.png").Want(http.StatusOK, "PNG")
	v.Get("/puzzles/7?line=nonsense&try=sideways").Want(http.StatusOK, p.Board.String())
	v.Get(v.Get("/puzzles/today").Location()).Want(http.StatusOK, "Puzzle of the day")
	for _, path := range []string{"/puzzles/0", "/puzzles/x", "/api/puzzles/99999"} {
		v.Get(path).Want(http.StatusNotFound, "from 1 to 4,000")
	}
}

func TestAFailedPuzzleComesBackTurnedUntilItIsLearnt(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g, p := c.Stranger(), puzzle.All()[0]
		fail(t, g.Visitor, g.Get("/puzzles/1"), p)
		last := p.Board
		for _, round := range [][2]string{{"02", "in 3 days"}, {"05", "in 7 days"}, {"12", "is learnt"}} {
			webtest.WantEqual(t, "where mistakes lead before they are due", g.Get("/learn/mistakes").Location(), "/learn")
			c.RestartAt("2000-01-" + round[0] + " 00:00:00")
			page := g.Get(g.Get("/learn").Want(http.StatusOK, "Try one mistake again").Find(`id="next-step"[^>]* href="([^"]+)"`))
			if b := boardOf(t, page); b == p.Board || b == last {
				t.Errorf("the board is %v again", b)
			}
			last = boardOf(t, page)
			solve(t, g.Visitor, page, p).Want(http.StatusOK, round[1])
		}
		g.Get("/learn").Want(http.StatusOK, "come back here after a day")
	})
}

func TestAReviewsMistakeComesBackForItsOwnerUntilTheGameIsDeleted(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada", "position", crowded)
		replay := "/games/" + g.Command("down").Data("game")
		c.Stranger().AwaitReview(replay)
		c.RestartAt("2000-01-02 00:00:00")
		page := g.Get("/learn/mistakes").Want(http.StatusOK, "Find the best move", "turned or mirrored")
		g.Press(page, "show").Want(http.StatusOK, "Solved so far: 0 of 3. It comes back in 20 hours.")
		webtest.WantEqual(t, "where it leads a stranger", c.Stranger().Get(page.Address()).Location(), "/learn")
		g.Post(replay + "/delete").Want(http.StatusSeeOther)
		webtest.WantEqual(t, "where it leads after the deletion", g.Post(page.Address()+"&try=up").Location(), "/learn")
		g.Get("/learn").Want(http.StatusOK, "come back here after a day")
	})
}

func TestADrillIsPlayedToItsAimOrItsEnd(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	playOut := func(choose func(game.Board) game.Direction) (page webtest.Reply) {
		for page = v.Get("/learn/drills/fold?deal=0"); page.Data("state") == "asked"; {
			page = v.Press(page, choose(boardOf(t, page)).String())
		}
		return page
	}
	playOut(func(b game.Board) game.Direction {
		all := game.Directions()
		return all[slices.IndexFunc(all[:], func(d game.Direction) bool { return b.Slide(d).Moved })]
	}).Want(http.StatusOK, `data-state="wrong"`, "Another board")
	v.Get("/learn").Lacks(">Done<")
	random := rand.New(rand.NewPCG(1, 2))
	playOut(func(b game.Board) game.Direction { return rival.Expert.Choose(drill.Rules, b, random) }).Want(http.StatusOK, "Done, in ")
	v.Get("/learn").Want(http.StatusOK, ">Done<")
}

func TestProgressHasEachGamesLevelAndHabitsWithoutAReview(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		g.Get("/learn/progress").Want(http.StatusOK, "Too early to say", "Finish 10 more games")
		for range 2 {
			g.Finish()
			g.Command("new")
		}
		c.RestartAt("2000-01-03 00:00:00")
		g.Finish()
		synctest.Wait()
		g.Get("/learn/progress").Want(http.StatusOK, "Finish 7 more games", "Week of 1999-12-27", "2 games", "Week of 2000-01-03", "Easy", "Usual score in each week")
	})
}
