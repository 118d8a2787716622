package ranks_test

import (
	"math/rand/v2"
	"net/http"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/coach"
	"live2048/game/coach/rival"
	"live2048/web"
	"live2048/web/admin"
	"live2048/web/internal/webtest"
)

// A chooser takes a board and the moves so far, and reports false to stop.
type chooser func(b game.Board, moves int) (game.Direction, bool)

// playBy plays the current game with a pause before each move, and returns the last frame.
func playBy(g *webtest.Guest, pause time.Duration, choose chooser) webtest.Markup {
	l := g.Dial("/ws")
	defer l.Conn.Close()
	for frame := g.Get("/").Markup; ; {
		b, err := game.ParseBoard(frame.Data("cells"))
		webtest.Check(g.T, err)
		moves, _ := strconv.Atoi(frame.Data("moves"))
		d, more := choose(b, moves)
		if !more {
			return frame
		}
		time.Sleep(pause)
		frame = l.Ask(d.String())
	}
}

func byLevel(level rival.Level, most int) chooser {
	random := rand.New(rand.NewPCG(1, 2))
	return func(b game.Board, moves int) (game.Direction, bool) {
		if b.Stuck() || moves == most {
			return 0, false
		}
		return level.Choose(game.Standard, b, random), true
	}
}

func byCoach(most int) chooser {
	c := coach.New()
	return func(b game.Board, moves int) (game.Direction, bool) {
		advice, err := c.Advise(game.Standard, b)
		return advice.Best, err == nil && moves < most
	}
}

func TestAGameThatCopiesTheCoachIsHeldUntilAnOperatorAllowsIt(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		copier, honest, reader := c.Named("Copier"), c.Named("Honest"), c.Stranger()
		key, honestKey := playBy(copier, 0, byCoach(130)).Data("game"), playBy(honest, 0, byLevel(rival.Hard, 130)).Data("game")
		wantNames := func(want string) {
			t.Helper()
			time.Sleep(time.Second)
			webtest.WantEqual(t, "who ranks", reader.Get("/leaderboard").Names(), want)
		}
		wantNames("Honest")
		const reason = "took the coach’s first choice"
		reader.Get("/leaderboard").Lacks(reason)
		copier.Get("/leaderboard").Want(http.StatusOK, reason, "can overrule")
		copier.Get("/history").Want(http.StatusOK, reason)
		copier.Get("/games/"+key+"/rank").Want(http.StatusOK, "does not rank")
		copier.Post("/profile", "listed", "")
		copier.Post("/profile", "listed", "on")
		wantNames("Honest")

		var list strings.Builder
		webtest.Check(t, admin.ListHeld(t.Context(), c.Config.DB, &list))
		webtest.WantEqual(t, "whether it is listed: "+list.String(), strings.Contains(list.String(), key) && !strings.Contains(list.String(), honestKey), true)
		webtest.Check(t, admin.SetRanks(t.Context(), c.Config.DB, key, true))
		webtest.Check(t, admin.SetRanks(t.Context(), c.Config.DB, "https://2048.example.com/games/"+honestKey, false))
		wantNames("Copier")
		honest.Get("/leaderboard").Want(http.StatusOK, "operator has taken it off")
		playBy(copier, 0, byCoach(200))
		honest.Finish()
		wantNames("Copier")
	})
}

func TestACopiedDailyDoesNotRank(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		g := c.Named("Copier")
		g.Post("/daily").Want(http.StatusSeeOther)
		playBy(g, 100*time.Millisecond, byCoach(130))
		time.Sleep(time.Second)
		webtest.WantEqual(t, "the results", len(g.Get("/daily").Want(http.StatusOK, "does not rank").Rows()), 0)
	})
}

func TestOnlyUnlimitedLiftsTheCheckOfThePace(t *testing.T) {
	for _, test := range []struct {
		unlimited bool
		pause     time.Duration
		ranks     bool
	}{{false, 35 * time.Millisecond, false}, {false, 45 * time.Millisecond, true}, {true, 0, true}} {
		webtest.InBubble(t, web.Config{Unlimited: test.unlimited}, func(t *testing.T, b *webtest.Bubble) {
			g := webtest.Calendar{Bubble: b}.Named("Ada", "size", "5")
			playBy(g, test.pause, byLevel(rival.Medium, 330))
			time.Sleep(time.Second)
			page := g.Get("/leaderboard")
			if ranks := len(page.Rows()) > 0; ranks != test.ranks || page.Has("faster than a hand") == ranks || page.Has("Nor does a game rank") == test.unlimited {
				t.Errorf("%+v: the rows are %v", test, page.Rows())
			}
		})
	}
}
