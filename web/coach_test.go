package web

import (
	"context"
	"net/http"
	"strconv"
	"testing"
	"testing/synctest"

	"live2048/web/internal/coaching"
)

func TestAHintMarksTheGameAndNamesAnOpenDirection(t *testing.T) {
	v := startSite(t).player("size", "2x3")
	l := v.dial("/ws")
	for moves := 1; moves <= 4; moves++ {
		hint := l.ask("hint")
		wantEqual(t, "the moves after following a hint", l.ask(hint.data("hint")).data("moves"), strconv.Itoa(moves))
	}
	v.get("/").want(http.StatusOK, "Assisted")
	wantEqual(t, "the hint in the next answer", l.ask("ping").data("hint"), "")
	wantEqual(t, "the best", l.ask("new").text("best"), "0")
}

func TestAHintComparesTheDirections(t *testing.T) {
	s := startSite(t)
	v := s.player("position", "2,4,8,16,32/0,0,0,0,0")
	wantEqual(t, "the hint", v.dial("/ws").ask("hint").text("said"), "Down: Best.")

	v.post("/commands", "do", "hint").want(http.StatusSeeOther)
	wantEqual(t, "the hint without scripts", v.get("/").data("hint"), "down")

	program := s.visitor()
	program.header.Set("Authorization", "Bearer "+program.post("/api/players", "position", "2,4/0,0").find(`"token":"(\w+)"`))
	l := program.dial("/api/ws")
	l.send("hint")
	l.until(`"hint":"down","options":{"down":1}`)
}

func TestNoHintComesWithoutItsMark(t *testing.T) {
	v := startSite(t).player("size", "2x3")
	v.header.Set("Cookie", "live2048_flash=hint")
	page := v.get("/")
	wantEqual(t, "the hint for a cookie", page.data("hint"), "")
	v.get("/games/"+page.data("game")+"/review").want(http.StatusForbidden, "once it is finished")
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
func drain(l *line) {
	go func() {
		for {
			if _, _, err := l.conn.ReadMessage(); err != nil {
				return
			}
		}
	}()
}

func TestABusyCoachSaysSoAndLeavesNoMark(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		_, release := takePlaces(b.server.coach)
		defer release()
		player := host.dial("/ws")
		wantEqual(t, "the answer", player.ask("auto 1").text("notice"), "The coach is busy. Try again in a moment.")
		wantEqual(t, "the mark", host.get("/").has("Assisted"), false)
	})
}

func TestTheCoachSaysWhyItCannotHelpInAStoppedGame(t *testing.T) {
	t.Parallel()
	s := startSite(t)
	for position, why := range map[string]string{
		"1024,1024/0,0": "The game is stopped at 2048. Keep going, or start a new one.",
		aboutToLose:     "No moves are left.",
	} {
		v := s.player("position", position)
		l := v.dial("/ws")
		l.ask("left")
		for _, command := range []string{"hint", "auto 1"} {
			wantEqual(t, "the notice after "+command, l.ask(command).text("notice"), why)
		}
		v.post("/commands", "do", "hint").want(http.StatusConflict, why)
		v.get("/").want(http.StatusOK, `data-stopped="`+why).lacks("Assisted")
	}
}
