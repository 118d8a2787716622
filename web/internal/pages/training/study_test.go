package training_test

import (
	"net/http"
	"testing"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/web/internal/study"
	"live2048/web/internal/webtest"
)

const crowded = "256,128,32,16/32,64,16,8/16,4,2,4/2,8,2,2" // up and right are safe, and down loses

func TestARetryAnswersEachMoveWithItsReason(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", crowded)
	replay := "/games/" + v.Dial("/ws").Ask("down").Data("game")
	v.AwaitReview(replay).Want(http.StatusOK, "Move 1 decided this game.", "Down leaves one free cell", replay+"/mistakes?step=1", "/analysis?position="+crowded)

	task := v.Get(replay+"/mistakes?level=coach").Want(http.StatusOK, "find the best move").Lacks("Down was", "/analysis?")
	webtest.WantEqual(t, "the position to try", task.Data("cells"), crowded)
	v.Press(task, "down").Want(http.StatusOK, "Down again", "100% of the time; a better move cannot lose")
	wrong := v.Press(task, "left").Want(http.StatusOK, `data-state="wrong"`, "80% of the time", `<i data-at="33">`)
	webtest.WantEqual(t, "the position to try again", v.Press(wrong, "next").Data("cells"), crowded)
	for _, good := range []string{"up", "right"} {
		v.Press(task, good).Want(http.StatusOK, `data-state="right"`, "cannot lose at once, while Down", "Play from here")
	}
	v.Press(task, "show").Want(http.StatusOK, `data-state="shown"`)
	v.Get(replay+"/mistakes?step=2").Want(http.StatusNotFound, "from 1 to 1")

	v.Dial("/ws").Ask("undo")
	for _, part := range []string{"/mistakes", "/judgement", "/timeline"} {
		v.Get(replay+part).Want(http.StatusForbidden, "no review yet")
	}
	v.Get(replay).Want(http.StatusOK).Lacks(`id="judgement"`)
}

func TestAChoiceOfTwoIsPlayedOnAndJudgedForItsMistakesOwnGoal(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	replay := v.Upload([]byte("live2048 record, version 1 rules: standard size: 4x4 start: 1024,1024,128,64/4,8,16,32/16,4,64,8/8,32,8,16 " +
		"moves: 1. right 4 r1c1 +0s 2. up 2 r4c1 +1s end: 2 moves, 2056 points")).Want(http.StatusSeeOther).Location()
	v.AwaitReview(replay)
	page := v.Get(replay+"/mistakes?level=coach").Want(http.StatusOK, "play on for a few moves") // it has two open moves
	for range 4 {
		page = v.Press(page.Lacks(`data-do="next"`), "show")
	}
	page.Want(http.StatusOK, "Chance of 4096: ", `data-do="next"`)
}

func TestTheLessonsLeadFromOneToTheNextInEachLanguage(t *testing.T) {
	webtest.SkipIfShort(t)
	t.Parallel()
	s := webtest.Start(t)
	for _, l := range i18n.Languages() {
		v := s.Visitor()
		v.Header.Set("Accept-Language", l.Tag)
		page := v.Get(v.Get("/learn").Want(http.StatusOK).Lacks("lesson.").Find(`id="next-step"[^>]* href="([^"]+)"`))
		for _, lesson := range study.Lessons {
			for _, step := range lesson.Steps {
				webtest.WantEqual(t, "the position in "+lesson.Name, page.Lacks("lesson.").Data("cells"), step.Board.String())
				for _, d := range game.Directions() {
					v.Get(page.Address() + "&try=" + d.String()).Want(http.StatusOK).Lacks("lesson.")
				}
				page = v.Press(v.Press(page, step.Answers[0].Move.String()).Want(http.StatusOK, `data-state="right"`).Lacks("lesson."), "next")
			}
		}
		page.Want(http.StatusOK, `data-socket="/ws"`)
		webtest.WantEqual(t, "the finished lessons", v.Get("/learn").Count(`class="tag gold"`), len(study.Lessons))
	}
	v := s.Visitor()
	last := v.Get("/learn/merging?step=3")
	v.Press(last, "right")
	v.Get("/learn").Lacks(">Done<")
	v.Press(last, "show")
	v.Get("/learn").Want(http.StatusOK, ">Done<")
	s.Visitor().Get("/learn/merging?try=up").Want(http.StatusOK, "no two equal ones meet")
	s.Visitor().Get("/learn/cheating").Want(http.StatusNotFound)
}

func TestNewcomersAndThoseWhoLoseEarlyAreOfferedTheLessons(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	v.Get("/").Want(http.StatusOK, ">Learn how</a>")
	webtest.WantEqual(t, "the offer after an early loss", v.Dial("/ws").PlayUntil(`data-status="over"`).Has("Learn how to get further"), true)
}
