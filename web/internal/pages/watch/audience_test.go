package watch_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func TestCheersAreCountedTogetherAndPass(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada := c.Named("Ada")
		link, playing := ada.WatchPath(), ada.Dial("/ws")
		var fans []*webtest.Socket
		for range 3 {
			fan := c.Stranger().Dial(link + "/ws")
			fan.Ask("cheer heart")
			fan.Ask("cheer heart") // too soon to count
			fans = append(fans, fan)
		}
		webtest.WantEqual(t, "whether free text is refused", fans[0].Ask("cheer go left").Has("Spectators"), true)
		for _, l := range append(fans, playing) {
			webtest.WantEqual(t, "the cheers", l.Until(`data-cheer="heart"`).Find(`data-cheer="heart".*?<b>(\d+)`), "3")
		}
		playing.Until(`<p id="cheers"></p>`)
	})
}

func TestNoCheerReachesAContestOrAPlayerWhoWantsNone(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		ada, fan := c.Named("Ada"), c.Stranger()
		link := ada.WatchPath()
		wantCheers := func(when string, want bool) {
			t.Helper()
			l := fan.Dial(link + "/ws")
			defer l.Conn.Close()
			l.Ask("cheer star")
			time.Sleep(time.Second)
			synctest.Wait()
			webtest.WantEqual(t, "whether a cheer shows "+when, ada.Get("/").Has(`data-cheer="star"`), want)
			webtest.WantEqual(t, "whether cheers are offered "+when, fan.Get(link).Has("data-cheers"), want)
		}
		wantCheers("at first", true)
		ada.PlayDaily("2")
		wantCheers("in the daily", false)
		fan.Post(link + "/race").Want(http.StatusForbidden)
		ada.Command("new")
		ada.Post("/share/cheers").Want(http.StatusSeeOther)
		wantCheers("once they are off", false)
		fan.Post(link+"/race").Want(http.StatusForbidden, "takes no invitations")
		ada.Post("/share/cheers", "cheers", "on")
		wantCheers("once they are on again", true)
	})
}

func TestRaceMeInvitesThePlayerAndLeavesTheirGameAlone(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		const invited = "invites you to a race"
		ada, fan, other := c.Named("Ada", "size", "3"), c.Stranger(), c.Stranger()
		link, before := ada.WatchPath(), ada.Play(`data-moves="3"`)
		playing := ada.Dial("/ws")
		ada.Post(link + "/race").Want(http.StatusConflict)
		room := fan.Post(link + "/race").Location()
		race, _, _ := strings.Cut(room, "?")
		fan.Get(room).Want(http.StatusOK, "invitation is sent", "3×3")
		frame := playing.Until(invited)
		webtest.WantEqual(t, "the board", frame.Data("cells"), before.Data("cells"))
		webtest.WantEqual(t, "whether it links to the race", frame.Has(race), true)
		other.Get(link).Lacks(race)
		webtest.WantEqual(t, "where a second press leads", fan.Post(link+"/race").Location(), room)
		other.Post(link+"/race").Want(http.StatusConflict, "has just been invited")

		time.Sleep(contest.InvitationShown)
		ada.Get("/").Lacks(invited)
		time.Sleep(contest.InvitationEvery)
		race, _, _ = strings.Cut(other.Post(link+"/race").Location(), "?")
		ada.Get("/history").Want(http.StatusOK, invited)
		ada.Post(race + "/join").Want(http.StatusSeeOther)
		ada.Get("/").Want(http.StatusOK, "has not started yet").Lacks(invited)
	})
}

func TestALateSpectatorSeesTheSameMilestones(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		sentences := func(m webtest.Markup) string {
			return fmt.Sprint(regexp.MustCompile(`data-kind="\w+" title="[^"]+"`).FindAllString(string(m), -1))
		}
		ada := c.Named("Ada", "size", "6")
		ada.Play(`data-moves="30"`)
		ada.Command("new")
		link := ada.WatchPath()
		early := c.Stranger().Dial(link + "/ws")
		early.KeepReading()
		ada.Play(`data-moves="200"`)
		followed := sentences(c.Stranger().Get(link).Want(http.StatusOK, "Made 128 at move", "Beat their own best at move").Markup)
		c.RestartAt("2000-01-01 01:00:00")
		webtest.WantEqual(t, "the milestones after a restart", sentences(c.Stranger().Follow(link+"/ws").Until(`id="milestones"`)), followed)

		watching, playing := c.Stranger().Dial(link+"/ws"), ada.Dial("/ws")
		watching.KeepReading()
		for range 200 {
			playing.Ask("undo")
		}
		c.Stranger().Get(link).Lacks("at move")
	})
}

func TestTheBareBoardShowsWhatItsLinkAsksFor(t *testing.T) {
	webtest.InCalendar(t, func(_ *testing.T, c webtest.Calendar) {
		ada, reader := c.Named("Ada"), c.Stranger()
		bare := ada.WatchPath() + "/board"
		reader.Get(bare).Lacks(`id="score"`, "Ada", `id="cheers"`)
		reader.Get(bare+"?score=on&name=on&cheers=on").Want(http.StatusOK, `id="score"`, "Ada", `id="cheers"`, "/ws")
		reader.Get(bare+"?score=on&preview=on").Want(http.StatusOK, `id="score"`).Lacks("/ws", "Ada")
		ada.Post("/profile", "name", "Ada")
		reader.Get(bare + "?name=on").Lacks("Ada")
	})
}
