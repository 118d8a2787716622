package web_test

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"live2048/web/internal/api"
	"live2048/web/internal/webtest"
)

// A modelRemoval keeps a player out of a series.
type modelRemoval struct {
	series string
	player int64
}

func (w *modelWorld) seriesOf(key string) string {
	return w.stored.row("contests", key).text("series")
}

func (w *modelWorld) isRemoved(r *modelRace, player int64) bool {
	return w.removed[modelRemoval{w.seriesOf(r.key), player}] && w.stored.eventHost(r.key) != player
}

func (tab *modelTab) hosts(r *modelRace) bool {
	return tab.player() != 0 && tab.w.stored.host(r.key) == tab.player()
}

func (tab *modelTab) mayJoin(r *modelRace) bool {
	row := tab.w.stored.row("contests", r.key)
	return row != nil && row.number("starts_at") == 0 && tab.maySit(r)
}

// maySit reports whether the tab's player has a place in a series, or could take one.
func (tab *modelTab) maySit(r *modelRace) bool {
	w, row := tab.w, tab.w.stored.row("contests", r.key)
	own := w.stored.member(r.key, tab.player())
	seats := slices.DeleteFunc(w.stored.members(r.key), func(m modelRow) bool { return !m.flag("seated") })
	isOpen := !row.flag("door_closed") || w.stored.host(r.key) == 0 || own != nil || tab.hosts(r)
	return !w.isRemoved(r, tab.player()) && isOpen && (own.flag("seated") || int64(len(seats)) < row.number("places"))
}

// latestOf returns the latest round of a race's series.
func (w *modelWorld) latestOf(r *modelRace) *modelRace {
	for w.stored.row("contests", r.rematch) != nil {
		r = w.race(r.rematch)
	}
	return r
}

// hosted returns a waiting race that the tab's player hosts, or nil.
func (tab *modelTab) hosted() *modelRace {
	return tab.w.anyRace(func(r *modelRace, c modelContest) bool { return c.isWaiting() && tab.hosts(r) })
}

func modelHostEvent(w *modelWorld, tab *modelTab) modelDeed {
	form := tab.open("/races", "/races")
	return func() bool {
		r := w.race(path.Base(tab.submit(form, "start", "", "goal", "128", "size", "2x3", "host", "watches", "places", modelPick(w, "2", "200")).location))
		w.require(tab.hosts(r) && !tab.isIn(r), 1, "the host of an event is not outside it")
		led := w.stranger.get("/join?code=" + w.stored.row("contests", r.key).text("code")).location
		w.require(led == r.path(), 1, "the code of %s leads to %q", r.key, led)
		return true
	}
}

func modelSetDoor(w *modelWorld, tab *modelTab) modelDeed {
	r := tab.hosted()
	if r == nil {
		return nil
	}
	form, closed := tab.open(r.path(), r.path()+"/door"), !w.stored.row("contests", r.key).flag("door_closed")
	return func() bool {
		done := tab.succeeds(tab.hosts(r), form, "door", map[bool]string{true: "closed", false: "open"}[closed])
		w.require(!done || w.stored.row("contests", r.key).flag("door_closed") == closed, 2, "the door is not as the host has asked")
		return done
	}
}

func modelRemove(w *modelWorld, tab *modelTab) modelDeed {
	isEvent := func(r *modelRace) bool { return w.stored.eventHost(r.key) != 0 }
	mayRemove := func(r *modelRace, c modelContest) bool { return tab.hosts(r) && (c.ending == "" || isEvent(r)) }
	r := w.anyRace(mayRemove)
	entryOf := func(holds func(modelRow) bool) modelRow {
		return modelPick(w, slices.DeleteFunc(slices.Clone(w.stored.tables["entrants"]), func(e modelRow) bool {
			return r == nil || e.text("contest") != r.key || e.number("player_id") == 0 || e.number("player_id") == tab.player() ||
				e.flag("duplicate") || w.stored.members(r.key)[e.number("member")-1].flag("duplicate") || w.isRemoved(r, e.number("player_id")) || !holds(e)
		})...)
	}
	ticket := entryOf(func(modelRow) bool { return true }).number("ticket")
	if ticket == 0 {
		return nil
	}
	form := tab.open(fmt.Sprint(r.path(), "/remove?ticket=", ticket), r.path()+"/remove")
	return func() bool {
		player := entryOf(func(e modelRow) bool { return e.number("ticket") == ticket }).number("player_id")
		if !tab.succeeds(mayRemove(r, w.stored.contests[r.key]) && player != 0, form) {
			return false
		}
		w.step.removes, w.removed[modelRemoval{w.seriesOf(r.key), player}] = player, true
		for _, round := range w.races {
			if round != r && (!isEvent(r) || w.seriesOf(round.key) != w.seriesOf(r.key)) {
				continue
			}
			if round.result.ending == "" {
				w.step.leaves = round.key
			}
		}
		w.require(r.lanes != nil || !slices.Contains(w.stored.entrants(r.key), player), 1, "a removal has not freed the place")
		return true
	}
}

func modelEndRound(w *modelWorld, tab *modelTab) modelDeed {
	mayEnd := func(r *modelRace, c modelContest) bool {
		return !c.isWaiting() && tab.player() != 0 && w.stored.eventHost(r.key) == tab.player()
	}
	r := w.anyRace(func(r *modelRace, c modelContest) bool { return c.isRunning() && mayEnd(r, c) })
	if r == nil {
		return nil
	}
	form := tab.open(r.path(), r.path()+"/end")
	return func() bool {
		r.ended = tab.succeeds(mayEnd(r, w.stored.contests[r.key]), form)
		w.require(!r.ended || !w.stored.contests[r.key].isRunning(), 1, "the round has not ended")
		return r.ended
	}
}

// modelOpenRound has the host of an event open its next round, which must hold all who are seated.
func modelOpenRound(w *modelWorld, tab *modelTab) modelDeed {
	hosts := func(r *modelRace) bool { return tab.player() != 0 && w.stored.eventHost(r.key) == tab.player() }
	r := w.anyRace(func(r *modelRace, c modelContest) bool { return c.ending != "" && hosts(r) && w.latestOf(r) == r })
	if r == nil {
		return nil
	}
	form := tab.open(r.path(), r.path()+"/rematch")
	return func() bool {
		if !hosts(r) || w.latestOf(r) != r {
			return false
		}
		var seated []int64
		for _, m := range w.stored.members(r.key) {
			if m.flag("seated") {
				seated = append(seated, m.number("player_id"))
			}
		}
		r.rematch = path.Base(tab.submit(form, "goal", "1m", "rules", "original", "size", "2x2").location)
		entered := slices.DeleteFunc(w.stored.entrants(w.race(r.rematch).key), func(id int64) bool { return id == 0 })
		w.require(slices.Equal(entered, seated), 1, "the next round has %v, want %v", entered, seated)
		return true
	}
}

// checkOtherForms holds the JSON and the CSV of a decided race against its result.
func (w *modelWorld) checkOtherForms(r *modelRace) {
	var want, inJSON, inCSV []string
	for _, lane := range r.lanes {
		want = append(want, fmt.Sprintf("%d %d %t", lane.place, lane.score, lane.player == 0))
	}
	var race api.Race
	webtest.Check(w.t, json.Unmarshal([]byte(w.stranger.get("/api"+r.path()).Markup), &race))
	for _, e := range race.Entrants {
		inJSON = append(inJSON, fmt.Sprintf("%d %d %t", e.Place, e.Score, e.Ghost))
	}
	file := w.stranger.get(r.path() + "/results.csv")
	rows, err := csv.NewReader(strings.NewReader(string(file.Markup))).ReadAll()
	w.require(err == nil && file.status == http.StatusOK && len(rows) > len(want), 6, "the CSV of %s is %d, %v", r.key, file.status, err)
	for _, row := range rows[1 : 1+len(want)] {
		inCSV = append(inCSV, row[0]+" "+row[2]+" "+strconv.FormatBool(row[5] == "ghost"))
	}
	slices.Sort(want)
	for _, got := range [][]string{inJSON, inCSV} {
		w.require(slices.Equal(slices.Sorted(slices.Values(got)), want), 3, "%s has the result %q, want %q", r.key, got, want)
	}
	w.checkTotals(r, rows)
}

// checkTotals holds the players' totals in a race's CSV against the rounds up to it.
func (w *modelWorld) checkTotals(r *modelRace, rows [][]string) {
	roundOf := func(r *modelRace) int64 { return w.stored.row("contests", r.key).number("round") }
	points := map[int64]int{}
	for _, round := range w.races {
		if r.isTry || w.seriesOf(round.key) != w.seriesOf(r.key) || roundOf(round) > roundOf(r) {
			continue
		}
		for _, lane := range round.lanes {
			won := 0
			for _, other := range round.lanes {
				if !lane.left && !round.isVoid() && (other == lane || other.place > lane.place) {
					won++
				}
			}
			points[lane.racer] += won
		}
	}
	delete(points, 0) // the ghosts
	var got []int
	for _, row := range rows[1:] {
		if total, err := strconv.Atoi(row[slices.Index(rows[0], "total_points")]); err == nil && row[5] != "ghost" {
			got = append(got, total)
		}
	}
	slices.Sort(got)
	want := slices.Sorted(maps.Values(points))
	w.require(slices.Equal(got, want), 3, "%s has the totals %v, want %v", r.key, got, want)
}

func modelMakeRaceAsProgram(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		_, token, _ := strings.Cut(tab.cookie, "=")
		request, err := http.NewRequestWithContext(w.t.Context(), http.MethodPost, "http://"+w.site.host+"/api/races", strings.NewReader(`{"size": "2x3", "goal": "128"}`))
		webtest.Check(w.t, err)
		request.Header = http.Header{"Authorization": {"Bearer " + token}, "Content-Type": {"application/json"}}
		response, err := w.site.transport.RoundTrip(request)
		webtest.Check(w.t, err)
		defer response.Body.Close()
		if tab.player() == 0 {
			w.requireUnchanged(w.stored, 1, "a request with nobody's token")
			return false
		}
		var race api.Race
		webtest.Check(w.t, json.NewDecoder(response.Body).Decode(&race))
		w.read()
		w.require(race.Host && race.Phase == "waiting" && tab.isIn(w.race(race.ID)), 1, "a program's race is %+v", race)
		return true
	}
}

func (w *modelWorld) playersIn(r *modelRace) []int64 {
	return slices.DeleteFunc(w.stored.entrants(r.key), func(id int64) bool { return id == 0 })
}
