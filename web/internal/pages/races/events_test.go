package races_test

import (
	"encoding/json"
	"net/http"
	"path"
	"strconv"
	"strings"
	"testing"
	"time"

	"live2048/web"
	"live2048/web/internal/api"
	"live2048/web/internal/contest"
	"live2048/web/internal/webtest"
)

func TestAProgramRacesInJSON(t *testing.T) {
	s := webtest.Start(t)
	call := func(v *webtest.Visitor, path, body string, into any) webtest.Reply {
		t.Helper()
		answer := v.Do(http.MethodPost, path, "application/json", strings.NewReader(body))
		webtest.Check(t, json.Unmarshal([]byte(answer.Markup), into))
		return answer
	}
	host, guest := s.Visitor(), s.Visitor()
	for _, v := range []*webtest.Visitor{host, guest} {
		var player api.Player
		call(v, "/api/players", "", &player)
		v.Header.Set("Authorization", "Bearer "+player.Token)
	}
	var race api.Race
	call(host, "/api/races", `{"places": 201}`, &api.Failure{}).Want(http.StatusBadRequest, `"places"`)
	call(s.Player(), "/api/races", `{}`, &api.Failure{}).Want(http.StatusUnauthorized)
	call(host, "/api/races", `{"goal": "1m", "size": "3x3", "places": 30, "name": "Bot"}`, &race).Want(http.StatusOK)
	at := "/api/races/" + race.ID
	following := guest.Dial(at + "/ws")
	following.Until(`"phase":"waiting"`)
	call(guest, at+"/join", `{"name": "Droid"}`, &race)
	call(guest, at+"/start", "", &api.Failure{}).Want(http.StatusForbidden, "not_host")
	call(host, at+"/start", "", &race)
	if race.Phase != "running" || race.Places != 30 || race.Seconds != 60 || race.EndsAt.Sub(race.StartsAt) != time.Minute || !race.Entrants[0].You {
		t.Fatalf("the race is %+v", race)
	}
	following.Until(`"phase":"running"`)
	playing := host.Dial("/api/ws?game=" + race.Game)
	playing.Send("left")
	playing.Until(`"not_open"`)
	call(host, at+"/leave", "", &race)
	webtest.Check(t, json.Unmarshal([]byte(following.Until(`"phase":"decided"`)), &race))
	webtest.WantEqual(t, "the result", race.Entrants[0], api.Entrant{Name: "Droid", Place: 1, You: true})
	webtest.WantEqual(t, "a stranger's game", s.Visitor().Standings("/races/"+race.ID).Game, "")
}

func TestAClassRacesOverRounds(t *testing.T) {
	webtest.InCalendar(t, func(t *testing.T, c webtest.Calendar) {
		teacher := c.Stranger()
		race := teacher.Post("/races", "places", "30", "host", "watches", "goal", "1m", "size", "6").Location()
		code := teacher.Get(race).Text("race-code")
		var class []*webtest.Guest
		for i := range 30 {
			g := c.Stranger()
			webtest.WantEqual(t, "where the code leads", g.Get("/join?code="+strings.ToLower(code)).Location(), race)
			g.Post(race+"/join", "name", "P"+strconv.Itoa(i)).Want(http.StatusSeeOther)
			class = append(class, g)
		}
		late, rude := c.Stranger(), class[29]
		late.Post(race+"/join").Want(http.StatusConflict, "it takes 30")
		ticket := teacher.Get(race).Find(`ticket=(\d+)" aria-label="Remove P29"`)
		class[0].Post(race+"/remove", "ticket", ticket).Want(http.StatusForbidden)
		teacher.Get(race+"/remove?ticket="+ticket).Want(http.StatusOK, "P29")
		for range 2 {
			teacher.Post(race+"/remove", "ticket", ticket).Want(http.StatusSeeOther)
		}
		rude.Post(race+"/join").Want(http.StatusForbidden, "has removed you")
		teacher.Post(race+"/door", "door", "closed").Want(http.StatusSeeOther)
		late.Post(race+"/join").Want(http.StatusForbidden, "closed the race", "29 of 30")

		time.Sleep(contest.HostTimeout)
		class[0].Post(race + "/start").Want(http.StatusForbidden)
		teacher.Post(race + "/start").Want(http.StatusSeeOther)
		time.Sleep(contest.Countdown)
		class[20].OpenRace(race)
		class[20].Play(`data-moves="30"`)
		frame := class[14].Follow(race + "/ws?view=racing").Until(`id="nearby"`)
		webtest.WantEqual(t, "a racer's nearest rivals", frame.Names(), "P12 P13 P14 P15 P16")
		webtest.WantEqual(t, "whether a racer in a crowd is sent boards", frame.Has("data-cells"), false)
		webtest.WantEqual(t, "the boards on the projector", teacher.Get(race).Count("data-cells="), 6)

		c.RestartAt("2000-01-01 00:05:00")
		webtest.WantEqual(t, "the winner", teacher.Winners(race), "P20")
		next := teacher.Post(race + "/rematch").Location()
		webtest.WantEqual(t, "where the code leads now", late.Get("/join?code="+code).Location(), next)
		late.Post(next + "/join").Want(http.StatusForbidden)
		rude.Post(race + "/rematch").Want(http.StatusForbidden)
		rude.Get(race).Want(http.StatusOK, "has removed you").Lacks("Join the next round")
		teacher.Post(race+"/remove", "ticket", teacher.Get(race+"/standings").Find(`ticket=(\d+)" aria-label="Remove P5"`))
		webtest.WantEqual(t, "whether one who is removed from the last round is in the next", teacher.Get(next).Want(http.StatusOK, "28 of 30").Has(">P5<"), false)
		class[20].Post(next+"/join", "name", "=1+1").Want(http.StatusSeeOther)
		teacher.Post(next + "/start").Want(http.StatusSeeOther)
		time.Sleep(contest.Countdown)
		class[20].Post(next + "/leave")
		class[3].OpenRace(next)
		class[3].Play(`data-moves="30"`)
		teacher.Post(next + "/end").Want(http.StatusSeeOther)

		file := teacher.Get(next + "/results.csv").Want(http.StatusOK)
		rows := strings.Split(string(file.Markup), "\r\n")
		webtest.WantEqual(t, "the rows", len(rows), 1+29+1)
		webtest.WantEqual(t, "the end of the winner's", webtest.Markup(rows[1]).Find(`,player,(.*)`), "no,1,29,1")
		webtest.WantEqual(t, "the leaver's", strings.HasPrefix(rows[28], "28,'=1+1,0,") && strings.HasSuffix(rows[28], ",yes,1,29,1"), true)
		webtest.WantEqual(t, "the file's name", strings.Contains(file.Header.Get("Content-Disposition"), path.Base(next)), true)
		teacher.Get(next).Want(http.StatusOK, "Over all rounds", "Round 2")
	})
}

func TestGuessingRaceCodesIsLimited(t *testing.T) {
	webtest.InBubble(t, web.Config{}, func(_ *testing.T, b *webtest.Bubble) {
		host, guesser := b.Guest("192.0.2.1"), b.Guest("192.0.2.2")
		join := "/join?code=" + host.Get(host.Post("/races").Location()).Text("race-code")
		guesser.Get("/join?code=abc").Want(http.StatusBadRequest, "that one has 3")
		for range 300 {
			guesser.Get("/join?code=ZZZZZZ").Want(http.StatusNotFound, "No race has that code")
		}
		guesser.Get(join).Want(http.StatusTooManyRequests)
		host.Get(join).Want(http.StatusSeeOther)
	})
}
