package coach_test

import (
	"net/http"
	"slices"
	"strconv"
	"testing"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/record"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

// reviewIn waits for the JSON of a review with a query.
func reviewIn(v *webtest.Visitor, replay, query string) api.Review {
	v.T.Helper()
	for {
		if reply := v.Get("/api" + replay + "/review?" + query); reply.Status != http.StatusAccepted {
			return webtest.Decoded[api.Review](v.T, reply.Want(http.StatusOK).Markup)
		}
	}
}

// importEasyGame returns the replay of a whole game by the Easy level, and its number of moves.
func importEasyGame(v *webtest.Visitor) (replay string, moves int) {
	start := game.New(game.Standard, game.Size{Rows: 4, Cols: 4}, game.Seed{1})
	r := record.Record{Rules: start.Rules, Start: start.Board}
	for step := range rival.Easy.Play(start, game.Seed{1}) {
		r.Add(step)
	}
	return v.Upload(r.Text()).Want(http.StatusSeeOther).Location(), len(r.Steps)
}

func TestReviewReplayAndRetryFollowOneStory(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", "256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2")
	replay := "/games/" + v.Dial("/ws").Ask("down").Data("game")
	review := reviewIn(v, replay, "")
	if len(review.TurningPoints) != 1 || len(review.Mistakes) != 1 || review.Goal != 512 || review.FatalMove != 1 || !rival.Level(review.Level).Valid() {
		t.Fatalf("the review is %+v", review)
	}
	p, m := review.TurningPoints[0], review.Mistakes[0]
	if p.From != 0 || p.To != 1 || p.Cause != "choice" || m.Played != "down" || len(review.Chances) != 2 || review.Chances[1] != 0 {
		t.Errorf("the review is %+v", review)
	}
	const whose = " player’s chance of 512"
	v.Get(replay+"/review").Want(http.StatusOK, "Move 1 decided this game.", " player makes 512 from here", m.Reason, replay+`/mistakes?step=1"`)
	v.Get(replay).Want(http.StatusOK, whose, "Turning point", " was better", `data-seek="1"`)
	v.Press(v.Get(replay+"/mistakes").Want(http.StatusOK, whose), m.Better).Want(http.StatusOK, `data-state="right"`, whose)

	reviewIn(v, replay, "level=expert&goal=1024")
	v.Get(replay+"/review?level=expert&goal=1024").Want(http.StatusOK, "An Expert player makes 1024", "/mistakes?step=1&level=expert&goal=1024")
	task := v.Get(replay + "/mistakes?level=expert&goal=1024")
	v.Press(task, "show").Want(http.StatusOK, "An Expert player’s chance of 1024", "/review?level=expert&goal=1024")
}

func TestEveryLevelAndGoalCanBeAskedFor(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	replay, moves := importEasyGame(v)
	usual := reviewIn(v, replay, "")
	for _, level := range rival.Levels() {
		for _, goal := range []int64{256, 2048} {
			got := reviewIn(v, replay, "level="+string(level)+"&goal="+strconv.FormatInt(goal, 10))
			if got.Level != string(level) || got.Goal != goal || len(got.Chances) != moves+1 {
				t.Errorf("%s for %d: got %s for %d, with %d chances for %d moves", level, goal, got.Level, got.Goal, len(got.Chances), moves)
			}
		}
	}
	if got := reviewIn(v, replay, "level=coach"); got.Level != "coach" || got.Goal != 2048 || len(got.Chances) != moves+1 {
		t.Errorf("the coach's review is by %s for %d, with %d chances", got.Level, got.Goal, len(got.Chances))
	}
	webtest.WantEqual(t, "whether the default is as it was", slices.Equal(reviewIn(v, replay, "").Chances, usual.Chances), true)

	for query, code := range map[string]string{"level=best": "level", "goal=128": "chance_goal", "goal=300": "chance_goal", "goal=8192": "chance_goal", "goal=x": "chance_goal"} {
		v.Get("/api"+replay+"/review?"+query).Want(http.StatusBadRequest, `"`+code+`"`)
	}
	v.Get(replay+"/review?move=7").Want(http.StatusOK, `id="where">After move 7<`)
}

func TestNoLevelHasAChanceOfAPositionThatCounts(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Ada")
		last := g.Play(`data-moves="3"`)
		replay := "/games/" + last.Data("game")
		g.Command("new")
		for _, query := range []string{"", "level=hard&goal=2048", "level=coach"} {
			webtest.WantEqual(t, "the chances with "+query, len(reviewIn(g.Visitor, replay, query).Chances), 3)
		}
		g.Get(replay+"/review?move=3").Want(http.StatusOK, `id="where">After move 2<`)
	})
}

func TestAGameWithoutLevelsIsReviewedByTheCoach(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", "0,8,16/64,32,128/32,16,256")
	replay := "/games/" + v.Dial("/ws").Ask("left").Data("game")
	if review := reviewIn(v, replay, "level=easy"); review.Level != "coach" || len(review.Mistakes) != 1 {
		t.Errorf("the review is %+v", review)
	}
	v.Get(replay + "/review").Want(http.StatusOK).Lacks("level=")
}
