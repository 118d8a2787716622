package web

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func movesOf(m markup) int {
	moves, _ := strconv.Atoi(m.data("moves"))
	return moves
}

func TestAutoplayGoesOnAtEachNewSpeed(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host, _ := b.host(home)
		player := host.dial("/ws")
		drain(player)
		for range 10 {
			player.send("auto 30")
			time.Sleep(time.Second / 30) // so that the next change meets a move
		}
		for _, speed := range []int{10, 1, 3} {
			player.send("auto " + strconv.Itoa(speed))
			synctest.Wait()
			before := movesOf(host.get("/").markup)
			time.Sleep(time.Second + time.Millisecond)
			wantEqual(t, "the moves in a second", movesOf(host.get("/").want(http.StatusOK, "data-autoplay").markup)-before, speed)
		}
	})
}

func TestAutoplayTakesANewSpeedInItsPauseAtAWin(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host := b.guest(home)
		host.post("/games", "position", "1024,1024,0/1024,1024,0/0,0,0").want(http.StatusSeeOther)
		player := host.dial("/ws")
		player.send("auto 30")
		won := movesOf(player.until(`data-status="won"`))
		answer := player.ask("auto 1")
		wantEqual(t, "the status in the pause", answer.data("status"), "won")
		wantEqual(t, "the refusal of the change", answer.text("notice"), "")

		player.until(`data-moves="` + strconv.Itoa(won+3) + `"`)
		since := time.Now()
		player.until(`data-moves="` + strconv.Itoa(won+4) + `"`)
		wantEqual(t, "the time between moves", time.Since(since), time.Second)
	})
}

func TestAutoplayKeepsItsPaceUntilThePlayerStepsIn(t *testing.T) {
	for name, stepIn := range map[string]func(*line){
		"a move":  func(l *line) { l.send("left") },
		"stop":    func(l *line) { l.send("stop") },
		"leaving": func(l *line) { _ = l.conn.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, Config{}, func(t *testing.T, b *bubble) {
				host, watch := b.host(home)
				places := freePlaces(b.server.coach)
				player := host.dial("/ws")
				drain(player)
				player.send("auto 3")
				time.Sleep(2*time.Second + time.Millisecond)
				synctest.Wait()
				b.guest(elsewhere).get(strings.TrimSuffix(watch, "/ws")).want(http.StatusOK, `data-moves="6"`, "Autoplay")

				stepIn(player)
				wantEqual(t, "the coach's free places", freePlaces(b.server.coach), places)
				moves := host.get("/").data("moves")
				time.Sleep(5 * time.Second)
				wantEqual(t, "the moves", host.get("/").want(http.StatusOK, "Assisted").data("moves"), moves)
			})
		})
	}
}

func TestAutoplayGoesPastAWinToTheEnd(t *testing.T) {
	inBubble(t, Config{}, func(t *testing.T, b *bubble) {
		host := b.guest(home)
		host.post("/games", "position", "1024,1024/1024,1024")
		player := host.dial("/ws")
		wantEqual(t, "the answer", player.ask("auto 7").has("“7” is not a speed"), true)
		player.send("auto 30")
		player.until(`data-status="won"`)
		player.until(`data-status="over"`)
		drain(player)
		synctest.Wait()
		host.get("/").want(http.StatusOK, "Assisted")
	})
}
