package play_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web"
	"live2048/web/internal/webtest"
)

func movesOf(m webtest.Markup) int {
	moves, _ := strconv.Atoi(m.Data("moves"))
	return moves
}

func TestAutoplayGoesOnAtEachNewSpeed(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host, _ := b.Host(webtest.Home)
		player := host.Dial("/ws")
		drain(player)
		for range 10 {
			player.Send("auto 30")
			time.Sleep(time.Second / 30) // so that the next change meets a move
		}
		for _, speed := range []int{10, 1, 3} {
			player.Send("auto " + strconv.Itoa(speed))
			synctest.Wait()
			before := movesOf(host.Get("/").Markup)
			time.Sleep(time.Second + time.Millisecond)
			webtest.WantEqual(t, "the moves in a second", movesOf(host.Get("/").Want(http.StatusOK, "data-autoplay").Markup)-before, speed)
		}
	})
}

func TestAutoplayTakesANewSpeedInItsPauseAtAWin(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host := b.Guest(webtest.Home)
		host.Post("/games", "position", "1024,1024,0/1024,1024,0/0,0,0").Want(http.StatusSeeOther)
		player := host.Dial("/ws")
		player.Send("auto 30")
		won := movesOf(player.Until(`data-status="won"`))
		answer := player.Ask("auto 1")
		webtest.WantEqual(t, "the status in the pause", answer.Data("status"), "won")
		webtest.WantEqual(t, "the refusal of the change", answer.Text("notice"), "")

		player.Until(`data-moves="` + strconv.Itoa(won+3) + `"`)
		since := time.Now()
		player.Until(`data-moves="` + strconv.Itoa(won+4) + `"`)
		webtest.WantEqual(t, "the time between moves", time.Since(since), time.Second)
	})
}

func TestAutoplayKeepsItsPaceUntilThePlayerStepsIn(t *testing.T) {
	for name, stepIn := range map[string]func(*webtest.Socket){
		"a move":  func(l *webtest.Socket) { l.Send("left") },
		"stop":    func(l *webtest.Socket) { l.Send("stop") },
		"leaving": func(l *webtest.Socket) { _ = l.Conn.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
				host, watch := b.Host(webtest.Home)
				places := freePlaces(b.Server.Coach)
				player := host.Dial("/ws")
				drain(player)
				player.Send("auto 3")
				time.Sleep(2*time.Second + time.Millisecond)
				synctest.Wait()
				b.Guest(webtest.Elsewhere).Get(strings.TrimSuffix(watch, "/ws")).Want(http.StatusOK, `data-moves="6"`, "Autoplay")

				stepIn(player)
				webtest.WantEqual(t, "the coach's free places", freePlaces(b.Server.Coach), places)
				moves := host.Get("/").Data("moves")
				time.Sleep(5 * time.Second)
				webtest.WantEqual(t, "the moves", host.Get("/").Want(http.StatusOK, "Assisted").Data("moves"), moves)
			})
		})
	}
}

func TestAutoplayGoesPastAWinToTheEnd(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(t *testing.T, b *webtest.Bubble) {
		host := b.Guest(webtest.Home)
		host.Post("/games", "position", "1024,1024/1024,1024")
		player := host.Dial("/ws")
		webtest.WantEqual(t, "the answer", player.Ask("auto 7").Has("“7” is not a speed"), true)
		player.Send("auto 30")
		player.Until(`data-status="won"`)
		player.Until(`data-status="over"`)
		drain(player)
		synctest.Wait()
		host.Get("/").Want(http.StatusOK, "Assisted")
	})
}
