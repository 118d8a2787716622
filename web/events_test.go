package web

import (
	"encoding/json"
	"net/http"
	"path"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"live2048/web/internal/api"
	"live2048/web/internal/contest"
)

func TestAProgramRacesInJSON(t *testing.T) {
	s := startSite(t)
	call := func(v *visitor, path, body string, into any) reply {
		t.Helper()
		answer := v.do(http.MethodPost, path, "application/json", strings.NewReader(body))
		check(t, json.Unmarshal([]byte(answer.markup), into))
		return answer
	}
	host, guest := s.visitor(), s.visitor()
	for _, v := range []*visitor{host, guest} {
		var player api.Player
		call(v, "/api/players", "", &player)
		v.header.Set("Authorization", "Bearer "+player.Token)
	}
	var race api.Race
	call(host, "/api/races", `{"places": 201}`, &api.Failure{}).want(http.StatusBadRequest, `"places"`)
	call(s.player(), "/api/races", `{}`, &api.Failure{}).want(http.StatusUnauthorized)
	call(host, "/api/races", `{"goal": "1m", "size": "3x3", "places": 30, "name": "Bot"}`, &race).want(http.StatusOK)
	at := "/api/races/" + race.ID
	following := guest.dial(at + "/ws")
	following.until(`"phase":"waiting"`)
	call(guest, at+"/join", `{"name": "Droid"}`, &race)
	call(guest, at+"/start", "", &api.Failure{}).want(http.StatusForbidden, "not_host")
	call(host, at+"/start", "", &race)
	if race.Phase != "running" || race.Places != 30 || race.Seconds != 60 || race.EndsAt.Sub(race.StartsAt) != time.Minute || !race.Entrants[0].You {
		t.Fatalf("the race is %+v", race)
	}
	following.until(`"phase":"running"`)
	playing := host.dial("/api/ws?game=" + race.Game)
	playing.send("left")
	playing.until(`"not_open"`)
	call(host, at+"/leave", "", &race)
	check(t, json.Unmarshal([]byte(following.until(`"phase":"decided"`)), &race))
	wantEqual(t, "the result", race.Entrants[0], api.Entrant{Name: "Droid", Place: 1, You: true})
	wantEqual(t, "a stranger's game", s.visitor().standings("/races/"+race.ID).Game, "")
}

func TestAClassRacesOverRounds(t *testing.T) {
	inCalendar(t, func(t *testing.T, c calendar) {
		teacher := c.stranger()
		race := teacher.post("/races", "places", "30", "host", "watches", "goal", "1m", "size", "6").location()
		code := teacher.get(race).text("race-code")
		var class []*guest
		for i := range 30 {
			g := c.stranger()
			wantEqual(t, "where the code leads", g.get("/join?code="+strings.ToLower(code)).location(), race)
			g.post(race+"/join", "name", "P"+strconv.Itoa(i)).want(http.StatusSeeOther)
			class = append(class, g)
		}
		late, rude := c.stranger(), class[29]
		late.post(race+"/join").want(http.StatusConflict, "it takes 30")
		ticket := teacher.get(race).find(`ticket=(\d+)" aria-label="Remove P29"`)
		class[0].post(race+"/remove", "ticket", ticket).want(http.StatusForbidden)
		teacher.get(race+"/remove?ticket="+ticket).want(http.StatusOK, "P29")
		for range 2 {
			teacher.post(race+"/remove", "ticket", ticket).want(http.StatusSeeOther)
		}
		rude.post(race+"/join").want(http.StatusForbidden, "has removed you")
		teacher.post(race+"/door", "door", "closed").want(http.StatusSeeOther)
		late.post(race+"/join").want(http.StatusForbidden, "closed the door", "29 of 30")

		time.Sleep(contest.HostPatience)
		class[0].post(race + "/start").want(http.StatusForbidden)
		teacher.post(race + "/start").want(http.StatusSeeOther)
		time.Sleep(contest.Countdown)
		class[20].get(race)
		class[20].play(`data-moves="30"`)
		frame := class[14].follow(race + "/ws?view=racing").until(`id="nearby"`)
		wantEqual(t, "a racer's nearest rivals", frame.names(), "P12 P13 P14 P15 P16")
		wantEqual(t, "whether a racer in a crowd is sent boards", frame.has("data-cells"), false)
		wantEqual(t, "the boards on the projector", teacher.get(race).count("data-cells="), 6)

		c.restartAt("2000-01-01 00:05:00")
		wantEqual(t, "the winner", teacher.winners(race), "P20")
		next := teacher.post(race + "/rematch").location()
		wantEqual(t, "where the code leads now", late.get("/join?code="+code).location(), next)
		late.post(next + "/join").want(http.StatusForbidden)
		rude.post(race + "/rematch").want(http.StatusForbidden)
		rude.get(race).want(http.StatusOK, "has removed you").lacks(">Rematch<", "Join the rematch")
		class[3].post(race + "/rematch")
		class[5].post(race + "/rematch")
		teacher.post(race+"/remove", "ticket", teacher.get(race+"/standings").find(`ticket=(\d+)" aria-label="Remove P5"`))
		wantEqual(t, "the next round after a removal from the last", teacher.get(next).names(), "P3")
		class[20].post(next+"/join", "name", "=1+1").want(http.StatusSeeOther)
		teacher.post(next + "/start").want(http.StatusSeeOther)
		class[20].post(next + "/leave")
		synctest.Wait()

		file := teacher.get(next + "/results.csv").want(http.StatusOK)
		rows := strings.Split(string(file.markup), "\r\n")
		wantEqual(t, "the rows", len(rows), 1+29+1)
		wantEqual(t, "the end of the winner's", markup(rows[1]).find(`,player,(.*)`), "no,2,3,1")
		wantEqual(t, "the leaver's", strings.HasPrefix(rows[2], "2,'=1+1,0,") && strings.HasSuffix(rows[2], ",yes,1,29,1"), true)
		wantEqual(t, "the file's name", strings.Contains(file.header.Get("Content-Disposition"), path.Base(next)), true)
		teacher.get(next).want(http.StatusOK, "Over all rounds", "Round 2")
	})
}

func TestGuessingRaceCodesIsLimited(t *testing.T) {
	inBubble(t, Config{}, func(_ *testing.T, b *bubble) {
		host, guesser := b.guest("192.0.2.1"), b.guest("192.0.2.2")
		join := "/join?code=" + host.get(host.post("/races").location()).text("race-code")
		guesser.get("/join?code=abc").want(http.StatusBadRequest, "that one has 3")
		for range 300 {
			guesser.get("/join?code=ZZZZZZ").want(http.StatusNotFound, "No race has that code")
		}
		guesser.get(join).want(http.StatusTooManyRequests)
		host.get(join).want(http.StatusSeeOther)
	})
}
