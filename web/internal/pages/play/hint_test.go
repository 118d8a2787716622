package play_test

import (
	"context"
	"net/http"
	"strconv"
	"testing"
	"testing/synctest"

	"live2048/web"
	"live2048/web/internal/coaching"
	"live2048/web/internal/webtest"
)

func TestAHintMarksTheGameAndNamesAnOpenDirection(t *testing.T) {
	v := webtest.Start(t).Player("size", "2x3")
	l := v.Dial("/ws")
	for moves := 1; moves <= 4; moves++ {
		hint := l.Ask("hint")
		webtest.WantEqual(t, "the moves after following a hint", l.Ask(hint.Data("hint")).Data("moves"), strconv.Itoa(moves))
	}
	v.Get("/").Want(http.StatusOK, "Assisted")
	webtest.WantEqual(t, "the hint in the next answer", l.Ask("ping").Data("hint"), "")
	webtest.WantEqual(t, "the best", l.Ask("new").Text("best"), "0")
}

func TestAHintComparesTheDirections(t *testing.T) {
	s := webtest.Start(t)
	v := s.Player("position", "2,4,8,16,32/0,0,0,0,0")
	webtest.WantEqual(t, "the hint", v.Dial("/ws").Ask("hint").Text("said"), "Down: Best.")

	v.Post("/commands", "do", "hint").Want(http.StatusSeeOther)
	webtest.WantEqual(t, "the hint without scripts", v.Get("/").Data("hint"), "down")

	program := s.Visitor()
	program.Header.Set("Authorization", "Bearer "+program.Post("/api/players", "position", "2,4/0,0").Find(`"token":"(\w+)"`))
	l := program.Dial("/api/ws")
	l.Send("hint")
	l.Until(`"hint":"down","options":{"down":1}`)
}

func TestNoHintComesWithoutItsMark(t *testing.T) {
	v := webtest.Start(t).Player("size", "2x3")
	v.Header.Set("Cookie", "live2048_flash=hint")
	page := v.Get("/")
	webtest.WantEqual(t, "the hint for a cookie", page.Data("hint"), "")
	v.Get("/games/"+page.Data("game")+"/review").Want(http.StatusForbidden, "no review yet")
}

// takePlaces enrols until the coach is busy, and returns how many places were free.
func takePlaces(pool *coaching.Pool) (taken int, release func()) {
	var reserved []coaching.Reservation
	for reservation, err := pool.ReserveAutoplay(context.Background()); err == nil; reservation, err = pool.ReserveAutoplay(context.Background()) {
		reserved = append(reserved, reservation)
	}
	return len(reserved), func() {
		for _, reservation := range reserved {
			reservation.Release()
		}
	}
}

func freePlaces(pool *coaching.Pool) int {
	synctest.Wait()
	free, release := takePlaces(pool)
	release()
	return free
}

// drain reads and drops a socket's frames, which in a bubble nothing buffers.
func drain(l *webtest.Socket) {
	go func() {
		for {
			if _, _, err := l.Conn.ReadMessage(); err != nil {
				return
			}
		}
	}()
}

func TestABusyCoachSaysSoAndLeavesNoMark(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host, _ := b.Host(webtest.Home)
		_, release := takePlaces(b.Server.Coach)
		defer release()
		player := host.Dial("/ws")
		webtest.WantEqual(t, "the answer", player.Ask("auto 1").Text("notice"), "The coach is busy. Try again in a moment.")
		webtest.WantEqual(t, "the mark", host.Get("/").Has("Assisted"), false)
	})
}

func TestTheCoachSaysWhyItCannotHelpInAStoppedGame(t *testing.T) {
	t.Parallel()
	s := webtest.Start(t)
	for position, why := range map[string]string{
		"1024,1024/0,0":     "The game is stopped at 2048. Keep going, or start a new one.",
		webtest.AboutToLose: "No moves are left.",
	} {
		v := s.Player("position", position)
		l := v.Dial("/ws")
		l.Ask("left")
		for _, command := range []string{"hint", "auto 1"} {
			webtest.WantEqual(t, "the notice after "+command, l.Ask(command).Text("notice"), why)
		}
		v.Post("/commands", "do", "hint").Want(http.StatusConflict, why)
		v.Get("/").Want(http.StatusOK, `data-stopped="`+why).Lacks("Assisted")
	}
}
