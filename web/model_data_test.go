package web_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"strings"

	"live2048/game"
	"live2048/game/record"
	"live2048/web/internal/webtest"
)

func modelSetProfile(w *modelWorld, tab *modelTab) modelDeed {
	form := tab.open("/profile", "/profile")
	return func() bool {
		name, listed := w.newName("Name"), modelPick(w, "on", "on", "on", "")
		w.step.renames = true
		tab.succeeds(true, form, "name", name, "listed", listed)
		p := w.stored.players[tab.player()]
		w.require(p.name == name && (p.handle != "") == (listed == "on"), 1, "the profile is saved as %+v", *p)
		return true
	}
}

func modelImport(w *modelWorld, tab *modelTab) modelDeed {
	text, want := webtest.ShortRecord, int64(2052)
	if g := modelPick(w, w.stored.inOrder...); g != nil && g.Moves > 0 && w.sight(g, tab.player()).moves == g.Moves {
		text, want = string(tab.get("/games/"+g.key+"/record").Markup), g.Score
	}
	form := tab.open("/import", "/import")
	return func() bool {
		before := w.stored
		answer := tab.submit(form, "record", text)
		g := w.stored.games[path.Base(answer.location)]
		w.require(g != nil && g.player == tab.player(), 1, "an import is answered with %d, and leads to %+v", answer.status, g)
		if was := before.games[g.key]; was == nil || *was != *g { // otherwise the player has had the game
			w.require(g.origin == "imported" && g.Score == want, 1, "an import leads to %+v", g)
			w.require(was == nil || (was.origin == "imported" && was.Moves < g.Moves), 1, "an import has replaced %+v", was)
			w.step.plays = g.key
		}
		return true
	}
}

// replay plays a record through.
func (w *modelWorld) replay(text []byte) game.Game {
	r, err := record.Parse(text)
	webtest.Check(w.t, err)
	g := game.From(r.Rules, r.Start).Continue()
	for _, step := range r.Steps {
		g, err = g.Replay(step.Move)
		webtest.Check(w.t, err)
	}
	return g
}

func modelDownload(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		if tab.player() == 0 {
			return false
		}
		text := string(tab.get("/history/download").Markup)
		w.requireUnchanged(w.step.before, 4, "a download")
		archive, err := zip.NewReader(strings.NewReader(text), int64(len(text)))
		webtest.Check(w.t, err)
		due := w.stored.gamesWhere(func(g *modelGame) bool { return g.player == tab.player() && g.Moves > 0 && !w.isSealed(g) })
		for _, file := range archive.File {
			i := slices.IndexFunc(due, func(g *modelGame) bool { return strings.Contains(file.Name, g.key) })
			w.require(i >= 0, 5, "the zip has %s, which is sealed or has no move", file.Name)
			data, err := fs.ReadFile(archive, file.Name)
			webtest.Check(w.t, err)
			end := w.replay(data)
			w.require(end.Board == due[i].Board && end.Score == due[i].Score, 6, "%s ends at %+v, want %+v", file.Name, end, due[i].Game)
		}
		w.require(len(archive.File) == len(due), 5, "the zip has %d games, want %d", len(archive.File), len(due))
		return len(due) > 0
	}
}

func modelDeleteGame(w *modelWorld, tab *modelTab) modelDeed {
	contestsOnly := w.oneIn(2) // as those touch others
	g := modelPick(w, w.stored.gamesWhere(func(g *modelGame) bool {
		return g.player == tab.player() && (g.contest != "" || !contestsOnly)
	})...)
	if g == nil {
		return nil
	}
	return tab.deleting(g)
}

func (tab *modelTab) deleting(g *modelGame) modelDeed {
	w, action := tab.w, "/games/"+g.key+"/delete"
	tab.visit("/games/" + g.key)
	form := tab.form(action)
	if w.isSealed(g) && form == nil {
		form = &modelForm{action: action} // no page offers it, but the route is open to programs
	}
	w.require(form != nil, 6, "the replay of %s does not offer to delete it", g.key)
	return func() bool {
		is := w.stored.games[g.key]
		if is == nil || is.player != tab.player() {
			return tab.succeeds(false, form)
		}
		w.step.deletes = g.key
		if form.tag == "" {
			w.send(form.request(tab.cookie, nil))
			w.read()
		} else {
			tab.succeeds(true, form)
		}
		w.require(w.stored.games[g.key] == nil, 1, "game %s is not deleted", g.key)
		return true
	}
}

// modelDisturbResult takes away what a result was made from, and then has the server apply its rules to that race again.
// modelCheckRaces finds any change.
func modelDisturbResult(w *modelWorld, tab *modelTab) modelDeed {
	r := w.anyRace(func(r *modelRace, c modelContest) bool {
		g := w.stored.gameIn(r.key, tab.player())
		return c.ending != "" && g != nil && g.Score > 0 && !w.hasLeft(g)
	})
	if r == nil {
		return nil
	}
	remove := tab.deleting(w.stored.gameIn(r.key, tab.player()))
	return func() bool {
		if !remove() {
			return false
		}
		tab.submit(&modelForm{action: r.path() + "/leave"}) // as from a page that has missed the end
		return true
	}
}

// modelAskCoach asks about a game that counts while it is played, and after it is left for a new one.
func modelAskCoach(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		tab.succeeds(true, tab.open("/", "/games"), "size", "4x4")
		tab.visit("/")
		played := tab.command(modelArrows...)
		w.checkNoAdvice(tab)
		left := tab.command("new")
		w.checkNoAdvice(tab)
		return played && left
	}
}

// checkNoAdvice tries the ways to advice that would leave no mark, on every game that the player can go on with.
func (w *modelWorld) checkNoAdvice(tab *modelTab) {
	p := w.stored.players[tab.player()]
	for _, g := range w.stored.gamesWhere(func(g *modelGame) bool { return g.player == p.id && g.Moves > 0 && !w.isClosed(g) }) {
		replay := "/games/" + g.key
		judgement := fmt.Sprint(replay, "/judgement?move=", g.Moves)
		if inPlay := (g == p.current || g == p.aside) && g.Status() != game.Won; inPlay || w.isSealed(g) {
			for _, way := range []string{replay + "/review", "/api" + replay + "/review", judgement, replay + "/mistakes", replay + "/timeline"} {
				status := tab.get(way).status
				w.require(status == http.StatusForbidden, 5, "the player of a game in play gets %d for %s", status, way)
			}
		} else if g.counts() {
			w.require(tab.get(judgement).Has("gives no advice"), 5, "%s advises on a game that counts and can go on", judgement)
		}
	}
}

func modelDeleteEverything(w *modelWorld, tab *modelTab) modelDeed {
	if tab.player() == 0 {
		return nil
	}
	form, player := tab.open("/profile", "/history/delete"), tab.player()
	return func() bool {
		if tab.player() != player {
			return false
		}
		w.step.erases = true
		tab.succeeds(true, form)
		kept := w.stored.gamesWhere(func(g *modelGame) bool { return g.player == player })
		w.require(w.stored.players[player] == nil && len(kept) == 0, 1, "player %d is not deleted", player)
		return true
	}
}

// modelSignedOut stands for the player of a cookie that has been signed out.
const modelSignedOut = -1

func modelSignOutOthers(w *modelWorld, tab *modelTab) modelDeed {
	if tab.player() == 0 {
		return nil
	}
	form := tab.open("/profile", "/sign-out")
	return func() bool {
		player := tab.player()
		if !tab.succeeds(player != 0, form) {
			return false
		}
		for cookie, id := range w.players {
			if _, retired := w.retired[cookie]; id == player && cookie != tab.cookie && !retired {
				w.players[cookie] = modelSignedOut
				w.require(!w.send(modelRequest{path: "/history", cookie: cookie}).Has("data-game"), 1, "a cookie that is signed out still shows games")
			}
		}
		return true
	}
}

// modelCheckRetiredCookies checks that a cookie which a device link has replaced
// is told to wait for half a minute, while the new one is on its way, and then proves nobody.
func modelCheckRetiredCookies(w *modelWorld) {
	for cookie, at := range w.retired {
		const grace = 30_000
		age := w.now() - at
		if age > 10*grace || w.stored.players[w.players[cookie]] == nil {
			continue
		}
		answer := w.send(modelRequest{path: "/history", cookie: cookie})
		if age < grace {
			w.require(answer.status == http.StatusServiceUnavailable, 1, "a cookie replaced %d ms ago gets %d", age, answer.status)
		} else {
			w.require(answer.status == http.StatusOK && !answer.Has("data-game"), 1, "a cookie replaced %d ms ago is not unknown", age)
		}
	}
}

// modelNewBrowser mostly replaces one of two browsers that have the same player, so that there are rivals again.
func modelNewBrowser(w *modelWorld, tab *modelTab) modelDeed {
	shared := slices.ContainsFunc(w.browsers, func(b *modelBrowser) bool { return b != tab.modelBrowser && b.player() == tab.player() })
	if !shared && !w.oneIn(8) {
		return nil
	}
	return func() bool {
		for _, each := range tab.tabs {
			each.hangUp()
			each.socket, each.forms = "", nil
		}
		tab.cookie = ""
		return true
	}
}

func modelLookAround(w *modelWorld, tab *modelTab) modelDeed {
	paths := []string{"/", "/history", "/profile", "/daily", "/leaderboard", "/watch", "/share", "/menu", "/analysis", "/learn", "/learn/progress", "/puzzles", "/join"}
	if g := modelPick(w, w.stored.inOrder...); g != nil {
		paths = append(paths, "/games/"+g.key, "/games/"+g.key+"/frames", "/games/"+g.key+"/mistakes")
	}
	if r := modelPick(w, w.races...); r != nil {
		paths = append(paths, r.path(), r.path(), r.path()+"/standings", r.path()+"/results.csv")
	}
	return func() bool { return tab.visit(modelPick(w, paths...)).status == http.StatusOK }
}

// modelBeWatched has the stranger open one of the player's spectator links, and stay there.
func modelBeWatched(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		p := w.stored.players[tab.player()]
		if p == nil {
			return false
		}
		if p.handle != "" && w.oneIn(2) {
			return w.stranger.tabs[0].visit("/watch/"+p.handle).status == http.StatusOK
		}
		status := w.stranger.tabs[1].visit("/watch/" + p.link).status
		w.require(status == http.StatusOK, 5, "a private spectator link is answered with %d", status)
		return true
	}
}
