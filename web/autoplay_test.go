package web

import (
	"net/http"
	"strconv"
	"testing"
	"testing/synctest"
	"time"
)

func (m markup) moves() int {
	moves, _ := strconv.Atoi(m.data("moves"))
	return moves
}

func TestAutoplayGoesOnAtEachNewSpeed(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		player := host.dial("/ws")
		player.drain()
		for range 10 {
			player.send("auto 30")
			time.Sleep(time.Second / 30) // so that the next change meets a move
		}
		for _, speed := range []int{10, 1, 3} {
			player.send("auto " + strconv.Itoa(speed))
			synctest.Wait()
			before := host.get("/").moves()
			time.Sleep(time.Second + time.Millisecond)
			wantEqual(t, "the moves in a second", host.get("/").want(http.StatusOK, "data-autoplay").moves()-before, speed)
		}
	})
}

func TestAutoplayTakesANewSpeedInItsPauseAtAWin(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host := b.guest(home)
		host.post("/games", "position", "1024,1024,0/1024,1024,0/0,0,0").want(http.StatusSeeOther)
		player := host.dial("/ws")
		player.send("auto 30")
		won := player.until(`data-status="won"`).moves()
		answer := player.ask("auto 1")
		wantEqual(t, "the status in the pause", answer.data("status"), "won")
		wantEqual(t, "the refusal of the change", answer.text("notice"), "")

		player.until(`data-moves="` + strconv.Itoa(won+3) + `"`)
		since := time.Now()
		player.until(`data-moves="` + strconv.Itoa(won+4) + `"`)
		wantEqual(t, "the time between moves", time.Since(since), time.Second)
	})
}
