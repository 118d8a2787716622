package web

import (
	"net/http"
	"testing"

	"live2048/game"
	"live2048/templates/i18n"
	"live2048/web/internal/study"
)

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
