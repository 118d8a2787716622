package web_test

import (
	"fmt"
	"net/http"
	"path"
	"slices"
	"strings"
)

// anyRace returns a race for which something holds, or nil.
func (w *modelWorld) anyRace(holds func(*modelRace, modelContest) bool) *modelRace {
	return modelPick(w, slices.DeleteFunc(slices.Clone(w.races), func(r *modelRace) bool {
		contest, exists := w.stored.contests[r.key]
		return !exists || !holds(r, contest)
	})...)
}

func (c modelContest) isWaiting() bool { return c.startsAt == 0 }
func (c modelContest) isRunning() bool { return c.startsAt != 0 && c.ending == "" }

func (tab *modelTab) isIn(r *modelRace) bool {
	return tab.player() != 0 && slices.Contains(tab.w.stored.entrants(r.key), tab.player())
}

func (tab *modelTab) canPlay(r *modelRace) bool {
	g := tab.w.stored.gameIn(r.key, tab.player())
	return g != nil && !tab.w.isClosed(g)
}

// showRace puts the tab on the player's game of a race, unless it is there.
func (tab *modelTab) showRace(r *modelRace) {
	if tab.path != r.path() || !tab.plays() {
		tab.visit(r.path())
	}
}

// newName returns a name that nobody has had.
func (w *modelWorld) newName(kind string) string { return fmt.Sprint(kind, w.steps) }

func modelMakeRace(w *modelWorld, tab *modelTab) modelDeed {
	if w.anyRace(func(_ *modelRace, c modelContest) bool { return c.isWaiting() }) != nil && !w.oneIn(4) {
		return nil // there is one to join
	}
	form := tab.open("/races", "/races")
	// On 2x3 the moves soon run out, and on 5x5 the tile is all but sure to be made. The terms take turns, and nine places make an event.
	made := w.done["make a race"]
	goal, size := []string{"128", "128", "1m"}[made%3], []string{"2x3", "5x5"}[made%2]
	return func() bool {
		name := w.newName("Host")
		answer := tab.submit(form, "start", "", "goal", goal, "size", size, "name", name, "places", []string{"8", "8", "9"}[made%3])
		key := path.Base(answer.location)
		w.require(slices.Equal(w.stored.entrants(key), []int64{tab.player()}), 1, "a new race (%d) has the entrants %v", answer.status, w.stored.entrants(key))
		w.race(key).typed[tab.player()] = name
		return true
	}
}

func modelJoinRace(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, c modelContest) bool { return c.isWaiting() && !tab.isIn(r) && !tab.hosts(r) })
	if r == nil {
		return nil
	}
	form := tab.open(r.path(), r.path()+"/join")
	return func() bool {
		name := w.newName("Guest")
		if tab.isIn(r) {
			tab.submit(form, "name", name)
			delete(r.typed, tab.player()) // either name will do
			return false
		}
		if !tab.succeeds(tab.mayJoin(r), form, "name", name) {
			return false
		}
		w.require(tab.isIn(r), 1, "joining has not entered the player")
		r.typed[tab.player()] = name
		return true
	}
}

func modelStartRace(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, c modelContest) bool {
		return c.isWaiting() && (tab.isIn(r) || tab.hosts(r)) && len(w.stored.entrants(r.key)) > 1
	})
	if r == nil {
		return nil
	}
	tab.visit(r.path())
	form, player := tab.form(r.path()+"/start"), tab.player()
	w.require(form != nil || !tab.hosts(r), 6, "the host is not offered the start")
	if form == nil {
		return nil
	}
	return func() bool {
		due := w.stored.contests[r.key].isWaiting() && (tab.isIn(r) || tab.hosts(r)) && len(w.stored.entrants(r.key)) > 1
		if due && (tab.player() != player || !tab.hosts(r)) {
			tab.submit(form) // whether a guest may start depends on how long the field has waited
		} else if tab.succeeds(due, form) {
			w.require(w.stored.contests[r.key].isRunning(), 1, "the race has not started")
		}
		return due && w.stored.contests[r.key].isRunning()
	}
}

func modelOpenRace(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, _ modelContest) bool { return tab.isIn(r) })
	if r == nil {
		return nil
	}
	return func() bool { return tab.visit(r.path()).status == http.StatusOK }
}

func modelGoBackFromRace(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, _ modelContest) bool {
		return tab.isIn(r) && !tab.canPlay(r) && tab.current().contest == r.key
	})
	if r == nil {
		return nil
	}
	form := tab.open(r.path(), r.path()+"/back")
	return func() bool {
		was := w.stored.players[tab.player()]
		if was == nil {
			return false
		}
		if was.current.contest != r.key {
			before := w.stored
			tab.submit(form)
			w.requireUnchanged(before, 1, "a stale "+form.action)
			return false
		}
		tab.succeeds(true, form)
		w.require(tab.current().contest == "", 1, "the way back from a race leads to %s", tab.current().contest)
		w.requireBackAt(was.current, was.aside, tab.current())
		return true
	}
}

func modelRaceKeys(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, _ modelContest) bool { return tab.canPlay(r) })
	if r == nil {
		return nil
	}
	tab.showRace(r)
	return func() bool { return tab.command(w.keys()...) }
}

// racing returns the deed of playing a race on a board with so many rows for as long as it goes.
func (tab *modelTab) racing(rows int, reached func(*modelGame, modelContest) bool) modelDeed {
	w := tab.w
	r := w.anyRace(func(r *modelRace, c modelContest) bool {
		return tab.canPlay(r) && w.now() >= c.startsAt && w.stored.gameIn(r.key, tab.player()).Board.Size().Rows == rows
	})
	if r == nil {
		return nil
	}
	tab.showRace(r)
	return func() bool {
		g := tab.playOn(4)
		return g != nil && reached(g, w.stored.contests[r.key])
	}
}

func modelRaceToTile(_ *modelWorld, tab *modelTab) modelDeed {
	return tab.racing(5, func(g *modelGame, c modelContest) bool { return c.goal != 0 && g.Board.Top() >= c.goal })
}

func modelRaceToEnd(_ *modelWorld, tab *modelTab) modelDeed {
	return tab.racing(2, func(g *modelGame, _ modelContest) bool { return g.Board.Stuck() })
}

func modelLeaveRace(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, c modelContest) bool { return tab.canPlay(r) || (c.isWaiting() && tab.isIn(r)) })
	if r == nil {
		return nil
	}
	form := tab.open(r.path(), r.path()+"/leave")
	return func() bool {
		if w.stored.contests[r.key].isWaiting() {
			left := tab.succeeds(tab.isIn(r), form)
			w.require(!tab.isIn(r), 1, "leaving has not freed the place")
			delete(r.typed, tab.player())
			return left
		}
		if tab.canPlay(r) {
			w.step.leaves = r.key
			return tab.succeeds(true, form)
		}
		before := w.stored
		tab.submit(form) // too late to lose their place
		change := w.stored.changeSince(before, "contests", "entrants", "daily_attempts")
		w.require(change == "", 3, "after leaving a race that was over for the player, %s", change)
		return false
	}
}

func modelRematch(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, c modelContest) bool {
		return c.ending != "" && tab.isIn(r) && !r.isTry && w.stored.eventHost(r.key) == 0
	})
	if r == nil {
		return nil
	}
	tab.visit(r.path())
	form := tab.form(r.path() + "/rematch")
	w.require(form != nil || r.rematch != "" || !tab.maySit(r), 6, "a decided race offers no rematch")
	if form == nil {
		return nil
	}
	return func() bool {
		if w.isRemoved(r, tab.player()) {
			return tab.succeeds(false, form)
		}
		_, exists := w.stored.contests[r.rematch]
		if !exists && !tab.maySit(r) {
			return tab.succeeds(false, form)
		}
		answer := tab.submit(form)
		key, found := strings.CutPrefix(answer.location, "/races/")
		w.require(found && key != r.key, 1, "a rematch is answered with %d %s", answer.status, answer.location)
		w.require(!exists || key == r.rematch, 2, "race %s has a second rematch", r.key)
		r.rematch = key
		next := w.race(key)
		w.require(tab.isIn(next) || !tab.mayJoin(next), 1, "the player is not in the rematch")
		return tab.isIn(next)
	}
}

func modelWaitForCountdown(w *modelWorld, _ *modelTab) modelDeed {
	if r := w.anyRace(func(_ *modelRace, c modelContest) bool { return c.isRunning() && w.now() < c.startsAt }); r != nil {
		return w.waiting(w.stored.contests[r.key].startsAt)
	}
	return nil
}

func modelWaitForTimeUp(w *modelWorld, _ *modelTab) modelDeed {
	if r := w.anyRace(func(r *modelRace, c modelContest) bool { return c.isRunning() && !w.isHeldUp(r) }); r != nil {
		return w.waiting(w.stored.contests[r.key].endsAt)
	}
	return nil
}

func modelWaitForRival(w *modelWorld, _ *modelTab) modelDeed {
	if r := w.anyRace(func(r *modelRace, c modelContest) bool { return c.isRunning() && w.isHeldUp(r) }); r != nil {
		return w.waiting(r.stallsAt())
	}
	return nil
}
