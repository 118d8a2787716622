package coach_test

import (
	"html"
	"math"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"live2048/templates/i18n"
	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

func jsonReview(v *webtest.Visitor, replay string) api.Review {
	v.T.Helper()
	return reviewIn(v, replay, "level=coach")
}

func TestAHintAnAnalysisAndAReviewAgree(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", webtest.AboutToLose)
	analysis := v.Site.Visitor().Analysis("standard")
	down, left := *analysis.Moves["down"].Chance, *analysis.Moves["left"].Chance
	if analysis.Goal != 2048 || analysis.Best != "down" || len(analysis.Moves) != 2 || left != 0 || down < 0.1 {
		t.Fatalf("the analysis is %+v, with %v for down and %v for left", analysis, down, left)
	}

	l := v.Dial("/ws")
	hint := l.Ask("hint")
	webtest.WantEqual(t, "the hint", hint.Data("hint")+" "+hint.Find(`Best, (\S+) for 2048`), "down "+i18n.English.Chance(down))
	replay := "/games/" + hint.Data("game")
	v.Get("/api"+replay+"/review").Want(http.StatusForbidden, `"unfinished"`)
	v.Site.Visitor().Get("/api"+replay+"/review").Want(http.StatusNotFound, `"game"`)

	l.Ask("left")
	review := jsonReview(v.Site.Visitor(), replay)
	if len(review.Mistakes) != 1 || review.Ending != "move" || review.FatalMove != 1 || *review.Accuracy > 60 {
		t.Fatalf("the review is %+v", review)
	}
	m := review.Mistakes[0]
	if m.Move != 1 || m.Position != webtest.AboutToLose || m.Goal != 2048 || m.Played != "left" || m.Better != "down" ||
		*m.PlayedChance != 0 || math.Abs(*m.BetterChance-down) > 1e-9 || m.Reason != analysis.Moves["left"].Reason {
		t.Errorf("the mistake is %+v", m)
	}
	v.Get(replay+"/review?level=coach").Want(http.StatusOK, "Move 1 threw the game away.", "Chance of 2048", m.Reason)
}

func TestAReviewBlamesAMoveOnlyForItsShare(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	review := func(start, moves string) webtest.Reply {
		text := "live2048 record, version 1\nrules: standard\nsize: 4x4\nstart: " + start + "\nmoves:\n" + moves
		replay := v.Upload([]byte(text)).Want(http.StatusSeeOther).Location()
		v.AwaitReview(replay)
		return v.Get(replay + "/review?level=coach")
	}
	review("4,4,8,8/2,64,128,2/32,8,32,16/4,2,16,2", "1. left 4 r1c3 +0s\n2. right 4 r1c1 +1s\nend: 2 moves, 24 points\n").
		Want(http.StatusOK, "Move 1 took a risk, and bad luck followed.", "Turning point").Lacks("threw the game away", "Lost the game")
	review("1024,1024,128,64/4,8,16,32/16,4,64,8/8,32,8,16", "1. right 4 r1c1 +0s\n2. up 2 r4c1 +1s\nend: 2 moves, 2056 points\n").
		Want(http.StatusOK, "This game made 2048 before it was lost. Move 2 threw the game away.", "Lost the game")
}

func TestWithoutAGoalThereIsOnlyAnOrderAndARisk(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Player("position", webtest.AboutToLose, "rules", "roomy")
	analysis := v.Analysis("roomy")
	if left := analysis.Moves["left"]; analysis.Goal != 0 || strings.Join(analysis.Order, " ") != "down left" || left.Chance != nil || *left.Risk != 1 {
		t.Errorf("the analysis is %+v", analysis)
	}
	l := v.Dial("/ws")
	webtest.WantEqual(t, "whether the hint tells the risk", l.Ask("hint").Has("2nd, risk 100%"), true)
	replay := "/games/" + l.Ask("left").Data("game")
	if review := jsonReview(v, replay); review.Accuracy != nil || len(review.Mistakes) != 1 || *review.Mistakes[0].PlayedRisk != 1 {
		t.Errorf("the review is %+v", review)
	}
	webtest.WantEqual(t, "whether the page has an accuracy", v.Get(replay+"/review").Want(http.StatusOK, "no reliable chances").Has("Accuracy"), false)
}

func TestAGameWithoutChoicesGetsNoPraise(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	replay := v.Upload([]byte("live2048 record, version 1 rules: standard size: 3x3 start: 2,4,8/0,0,0/0,0,0 moves: 1. down 2 r1c1 +0s end: 1 move, 0 points")).Location()
	webtest.WantEqual(t, "the accuracy", jsonReview(v, replay).Accuracy, nil)
	webtest.WantEqual(t, "whether the page has one", v.Get(replay+"/review").Want(http.StatusOK, "nothing to judge").Has("Accuracy"), false)
}

func TestAnAnalysisNamesWhatIsWrongWithItsQuestion(t *testing.T) {
	t.Parallel()
	v := webtest.Start(t).Visitor()
	for query, code := range map[string]string{"": "position_empty", "position=2,3/0,0": "position_tile", "position=2,2/0,0&rules=x": "rules"} {
		v.Get("/api/analysis?"+query).Want(http.StatusBadRequest, `"`+code+`"`)
	}
	webtest.WantEqual(t, "the analysis of a lost position", string(v.Get("/api/analysis?position=2,4/4,2").Markup), `{"level":"coach","order":[],"moves":{}}`+"\n")
}

func TestTheEditorUndoesAndThePasteBoxTakesALink(t *testing.T) {
	v := webtest.Start(t).Visitor()
	page := v.Get("/analysis?edit=yes&size=2x2&position=2,4,8/0,0,16")
	page = v.Press(v.Press(page, "turn"), "clear")
	for _, want := range []string{"0,2/0,4", "2,4/0,0", "2,4,8/0,0,16"} {
		page = v.Press(page, "back")
		webtest.WantEqual(t, "the board after Undo", page.Data("cells"), want)
	}
	page = v.Press(v.Press(page, "edit"), "down")
	link := html.UnescapeString(page.Text("copied-link"))
	webtest.WantEqual(t, "the position to copy", page.Text("copied-position"), page.Data("cells"))
	webtest.WantEqual(t, "where the link leads", v.Get("/analysis?"+url.Values{"paste": {link}}.Encode()).Location(), page.Address())
}
