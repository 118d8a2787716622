package web_test

import (
	"cmp"
	"math"
	"net/http"
	"slices"
	"sync"

	"live2048/web/internal/webtest"
)

// deviceLink makes one in a spare tab, as either of the browser's own may be in use.
func (b *modelBrowser) deviceLink() string {
	spare := b.w.newBrowser("a spare tab ").tabs[0]
	spare.cookie = b.cookie
	return spare.submit(spare.open("/profile", "/continue")).location
}

// anotherPlayer returns a browser whose player is none of some, or nil.
func (w *modelWorld) anotherPlayer(not ...int64) *modelBrowser {
	return modelPick(w, slices.DeleteFunc(slices.Clone(w.browsers), func(b *modelBrowser) bool {
		return b.player() == 0 || slices.Contains(not, b.player())
	})...)
}

// modelFollowDeviceLink makes a link in another browser, and follows it in this one.
func modelFollowDeviceLink(w *modelWorld, tab *modelTab) modelDeed {
	giver := w.anotherPlayer(tab.player())
	if giver == nil {
		return nil
	}
	owner, link := giver.player(), giver.deviceLink()
	form, made := tab.open(link, link), w.stored
	return func() bool {
		if tab.get(link).status != http.StatusOK || tab.player() == owner { // it may have expired, or been replaced
			w.require(w.stored != made, 2, "a new device link does not work")
			return false
		}
		tab.signIn(owner, form)
		w.require(w.stranger.get(link).status == http.StatusNotFound, 2, "a device link is not used up")
		return true
	}
}

// modelRecover makes a recovery code in another browser, and signs in with it in this one.
func modelRecover(w *modelWorld, tab *modelTab) modelDeed {
	form := tab.open("/recover", "/recover")
	return func() bool {
		giver := w.anotherPlayer(tab.player())
		if giver == nil {
			return false
		}
		code := w.send(modelRequest{"/recovery", giver.cookie, "application/x-www-form-urlencoded", ""}).Text("recovery-code")
		w.read()
		tab.signIn(giver.player(), form, "code", code)
		return true
	}
}

func (tab *modelTab) signIn(owner int64, form *modelForm, typed ...string) {
	w, had, before, bring := tab.w, tab.player(), tab.w.stored, modelPick(tab.w, "on", "on", "")
	if had != 0 {
		w.retired[tab.cookie] = w.now()
	}
	tab.succeeds(true, form, append(typed, "bring", bring)...)
	w.require(tab.player() == owner, 2, "signing in as player %d leads to %d", owner, tab.player())
	w.followSignIn(before, had, owner, bring == "on")
}

// modelClashOverLinks has two players confirm each other's device links at once.
func modelClashOverLinks(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		other := w.anotherPlayer(tab.player())
		if tab.player() == 0 || other == nil {
			return false
		}
		w.clash([2]*modelBrowser{tab.modelBrowser, other}, [2]*modelBrowser{other, tab.modelBrowser}, [2]string{other.deviceLink(), tab.deviceLink()})
		return true
	}
}

// modelClashOverOneLink has two players confirm a third one's device link at once.
func modelClashOverOneLink(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		other := w.anotherPlayer(tab.player())
		if tab.player() == 0 || other == nil {
			return false
		}
		giver := w.anotherPlayer(tab.player(), other.player())
		if giver == nil {
			return false
		}
		link := giver.deviceLink()
		w.clash([2]*modelBrowser{tab.modelBrowser, other}, [2]*modelBrowser{giver, giver}, [2]string{link, link})
		return true
	}
}

// clash sends two sign-ins at once, of which exactly one must happen.
func (w *modelWorld) clash(browsers, givers [2]*modelBrowser, links [2]string) {
	var answers [2]modelAnswer
	var errs [2]error
	var both sync.WaitGroup
	for i, b := range browsers {
		both.Go(func() {
			answers[i], errs[i] = w.site.send(modelRequest{links[i], b.cookie, "application/x-www-form-urlencoded", "bring=on"})
		})
	}
	both.Wait()
	webtest.Check(w.t, cmp.Or(errs[:]...))
	won := slices.IndexFunc(answers[:], func(a modelAnswer) bool { return a.status == http.StatusSeeOther })
	w.require(won >= 0 && answers[1-won].status == http.StatusNotFound, 2, "two sign-ins are answered with %d and %d", answers[0].status, answers[1].status)

	b, before := browsers[won], w.stored
	from, to := b.player(), givers[won].player()
	w.retired[b.cookie] = w.now()
	b.keep(answers[won])
	w.require(b.player() == to, 2, "signing in as player %d leads to %d", to, b.player())
	w.followSignIn(before, from, to, true)
}

// followSignIn brings the model's accounts up to date, and checks a merge.
func (w *modelWorld) followSignIn(before *modelStored, from, to int64, merged bool) {
	w.step.player = from
	for _, r := range w.races {
		if r.lanes == nil && !slices.Contains(w.stored.entrants(r.key), from) && slices.Contains(before.entrants(r.key), from) {
			delete(r.typed, from)
			delete(r.typed, to) // either seat may be the one that stays
		}
	}
	if !merged || from == 0 {
		return
	}
	w.note("   player %d is merged into %d", from, to)
	w.require(w.stored.players[from] == nil, 1, "player %d outlives their merge", from)
	for removal := range w.removed {
		isFounder := before.member(removal.series, to).number("number") == 1 && before.eventHost(removal.series) == 0
		if removal.player == from && !isFounder && before.eventHost(removal.series) != from {
			w.removed[modelRemoval{removal.series, to}] = true
		}
	}
	practice := w.secondGames(before, from, to)
	w.checkMergedGames(before, from, to, practice)
	for _, r := range w.races {
		w.mergeLanes(r, from, to, practice)
	}
	w.step.before, w.step.player = w.stored, to
}

// secondGames returns the keys of the games that become practice, as both players are in their contests.
func (w *modelWorld) secondGames(before *modelStored, from, to int64) map[string]bool {
	order := func(e modelRow) []int64 {
		began := e.number("joined_at")
		if g := before.byID[e.number("game_id")]; g != nil {
			began = cmp.Or(w.firstMoves[g.key], math.MaxInt64)
		}
		return []int64{began, e.number("joined_at"), e.number("ticket")}
	}
	second := map[string]bool{}
	for key := range before.contests {
		both := slices.DeleteFunc(before.inContests(), func(e modelRow) bool {
			return e.text("contest") != key || e.flag("duplicate") || (e.number("player_id") != from && e.number("player_id") != to)
		})
		if len(both) < 2 {
			continue
		}
		later := slices.MaxFunc(both, func(a, b modelRow) int { return slices.Compare(order(a), order(b)) })
		if g := before.byID[later.number("game_id")]; g != nil {
			second[g.key] = true
		}
	}
	return second
}

// checkMergedGames requires every game to be as it was, except for its player and for what has become practice.
func (w *modelWorld) checkMergedGames(before *modelStored, from, to int64, practice map[string]bool) {
	for key, was := range before.games {
		want, is := *was, w.stored.games[key]
		if want.player == from {
			want.player = to
		}
		if practice[key] {
			want.origin = "practice"
		}
		if is != nil {
			w.require(*is == want, 1, "a merge took game %s from %+v to %+v", key, *was, *is)
			continue
		}
		hasOriginal := was.origin == "imported" && len(w.stored.gamesWhere(func(g *modelGame) bool {
			return g.player == to && g.kind() == was.kind() && g.Moves >= was.Moves
		})) > 0
		w.require(want.player == to && (hasOriginal || was.Moves == 0 && was.contest == ""), 1, "a merge has lost %+v", *was)
	}
	for id, p := range before.players {
		is := w.stored.players[id]
		w.require(id == from || (is != nil && is.name == p.name && is.handle == p.handle), 1, "a merge has changed player %d", id)
	}
}

// mergeLanes has a second entry forfeit, and then a removed player, unless the first has ended the race.
func (w *modelWorld) mergeLanes(r *modelRace, from, to int64, practice map[string]bool) {
	forfeitIf := func(due func(*modelLane) bool) {
		for _, lane := range r.lanes {
			if lane.player == to && !lane.left && due(lane) && r.result.ending == "" && r.whyPlayedOut() == "" {
				lane.left, r.stirred = true, max(r.stirred, w.now())
			}
		}
	}
	for _, lane := range r.lanes {
		if lane.player == from {
			lane.player = to
		}
	}
	forfeitIf(func(lane *modelLane) bool { return practice[lane.game.key] })
	forfeitIf(func(*modelLane) bool { return w.isRemoved(r, to) })
}
