package web_test

import (
	"cmp"
	"fmt"
	"html"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"live2048/game"
	"live2048/web/internal/webtest"
)

// modelCheckOnlyItsOwn checks that an action has changed nothing but what it was aimed at.
func modelCheckOnlyItsOwn(w *modelWorld) {
	step := &w.step
	w.checkGamesKept(step)
	for id, is := range w.stored.players {
		was := cmp.Or(step.before.players[id], &modelPlayer{current: is.current})
		acts := id == step.player || step.before.players[id] == nil
		w.require(acts || is.current.key == was.current.key, 1, "the current game of player %d has changed", id)
		w.require((acts && step.renames) || (is.name == was.name && is.handle == was.handle), 3, "the public name or listing of player %d has changed", id)
	}
	for id := range step.before.players {
		w.require(w.stored.players[id] != nil || (step.erases && id == step.player), 1, "player %d is gone", id)
	}
}

func (w *modelWorld) checkGamesKept(step *modelStep) {
	for key, was := range step.before.games {
		if is := w.stored.games[key]; is != nil {
			w.require(*is == *was || key == step.plays, 1, "game %s went from %+v to %+v", key, *was, *is)
		} else {
			untouched := was.Moves == 0 && was.contest == ""
			w.require(untouched || key == step.deletes || (step.erases && was.player == step.player), 1, "game %s is gone", key)
		}
	}
}

// modelCheckChecksOnlyLooked comes last, as the other checks have looked at much.
func modelCheckChecksOnlyLooked(w *modelWorld) {
	w.requireUnchanged(w.stored, 4, "looking at pages and frames")
}

// checkBoards holds every board of a page against its game.
func (w *modelWorld) checkBoards(viewer int64, where string, m webtest.Markup) {
	if strings.HasPrefix(where, "/games/") || where == "/learn" || where == "/puzzles" || where == "/analysis" {
		return // a replay shows earlier moves too, and a study no game
	}
	for _, tag := range modelEach(string(m), ` id="board`, ">") {
		fault := w.boardFault(viewer, tag)
		w.require(fault == "", 6, "%s %s", where, fault)
	}
}

// boardFault tells how a board differs from its game, or returns "". One that gives a start away ends the run.
func (w *modelWorld) boardFault(viewer int64, tag string) string {
	key, cells := modelAttribute(tag, "data-game"), modelAttribute(tag, "data-cells")
	g := w.stored.games[key]
	switch blank := strings.Trim(cells, "0,/") == ""; {
	case key == "ghost" || strings.HasPrefix(key, "coach"): // see checkGhost; the lobby's coach is stored nowhere
		return ""
	case blank && (g == nil || w.isCountingDown(g)):
		return ""
	case g == nil:
		return "shows " + key + ", which is not stored"
	}
	w.require(!w.isCountingDown(g) || viewer == g.player, 5, "the start of %s is shown to another during the countdown", key)
	got := []string{cells, modelAttribute(tag, "data-score"), modelAttribute(tag, "data-moves")}
	if want := []string{g.Board.String(), strconv.FormatInt(g.Score, 10), strconv.Itoa(g.Moves)}; !slices.Equal(got, want) {
		return fmt.Sprintf("shows %s as %q, want %q", key, got, want)
	}
	return ""
}

// modelCheckSockets checks that every socket shows its game as it is stored, or has been ended.
// The tabs do not take these frames in, and so stay as stale as they were.
func modelCheckSockets(w *modelWorld) { w.checkSockets(w.tabs()) }

func (w *modelWorld) checkSockets(tabs []*modelTab) {
	for _, tab := range tabs {
		w.await(6, func() string {
			if fault := tab.socketFault(); fault != "" {
				return "the socket " + tab.socket + " of " + tab.name + " " + fault
			}
			return ""
		})
	}
}

func (tab *modelTab) socketFault() string {
	if tab.conn == nil {
		return ""
	}
	w, frames := tab.w, tab.ask("ping")
	if frames == nil {
		return ""
	}
	_, public := tab.followed()
	for _, frame := range frames {
		g := w.stored.games[modelShownGame(frame)]
		w.require(!public || g == nil || !w.isSealed(g), 5, "the socket of a public link shows a sealed game")
	}
	if why := tab.whyGone(); why != "" {
		return "is open, although " + why
	}
	last, g := string(frames[len(frames)-1]), tab.due()
	tag := modelBetween(last, ` id="board"`, ">")
	best, wantBest := modelNumber(modelBetween(last, ` id="best"`, "</b>")), w.stored.best(g.player, g.kind())
	switch shown := modelAttribute(tag, "data-game"); {
	case shown != g.key:
		return "shows " + shown + ", want " + g.key
	case (modelAttribute(tag, "data-status") == "over") != (w.isClosed(g) && g.Status() != game.Won): // a win comes first, even on a full board
		return "has the status " + modelAttribute(tag, "data-status")
	case best != wantBest && !strings.Contains(tab.socket, "?game="):
		return fmt.Sprintf("has the best %d, want %d", best, wantBest)
	}
	return w.boardFault(w.players[tab.opener], tag)
}

// A modelSight is what someone may see of a game: a status, and with 200 so many moves.
type modelSight struct{ status, moves int }

func (w *modelWorld) sight(g *modelGame, viewer int64) modelSight {
	switch {
	case w.isSealed(g):
		return modelSight{http.StatusForbidden, -1}
	case viewer == g.player || w.isClosed(g):
		return modelSight{http.StatusOK, g.Moves}
	case g.wonMove > 0 && g.ranks() && w.stored.players[g.player].handle != "":
		return modelSight{http.StatusOK, g.wonMove}
	}
	return modelSight{http.StatusNotFound, -1}
}

// inFocus returns the games that the checks look at: the current one of the player who has acted, and any other.
func (w *modelWorld) inFocus() []*modelGame {
	games := []*modelGame{w.stored.games[cmp.Or(w.step.plays, w.stored.current(w.step.player))], modelPick(w, w.stored.inOrder...)}
	return slices.DeleteFunc(games, func(g *modelGame) bool { return g == nil })
}

// modelCheckReplays tries one of the ways to the moves of a game, as its player or as another.
func modelCheckReplays(w *modelWorld) {
	for _, g := range w.inFocus() {
		viewer := modelPick(w, append(slices.Clip(w.browsers), w.stranger)...)
		if i := slices.IndexFunc(w.browsers, func(b *modelBrowser) bool { return b.player() == g.player }); i >= 0 && w.oneIn(2) {
			viewer = w.browsers[i]
		}
		want, ways := w.sight(g, viewer.player()), []string{"", "/frames", "/record"}
		if want.status != http.StatusOK {
			ways = append(ways, "/review", "/practice", "/preview.png") // which, if they were allowed, would store something or take long
		}
		way := modelPick(w, ways...)
		request := modelRequest{path: "/games/" + g.key + way, cookie: viewer.cookie}
		if way == "/practice" {
			request.contentType, request.body = "application/x-www-form-urlencoded", "move=0"
		}
		answer := w.send(request)
		if way == "" && w.isSealed(g) && g.origin == "practice" && viewer.player() == g.player {
			want.status = http.StatusOK // a page that says why there is no replay
		}
		got := modelSight{answer.status, -1}
		if boards := modelEach(string(answer.Markup), ` id="board"`, ">"); len(boards) > 0 {
			got.moves, _ = strconv.Atoi(modelAttribute(boards[len(boards)-1], "data-moves"))
		} else if answer.status == http.StatusOK && way == "/record" {
			got.moves = w.replay([]byte(answer.Markup)).Moves
		}
		w.require(got == want, 5, "player %d gets %+v of %s, want %+v: %+v", viewer.player(), got, request.path, want, *g)
	}
}

// modelCheckPublicViews checks that the lobby and the public links show listed players only, and no sealed game.
func modelCheckPublicViews(w *modelWorld) {
	lobby := w.stranger.get("/watch").Markup
	for _, key := range modelEach(modelBetween(string(lobby), `<ol class="gallery">`, "</ol>"), ` data-game="`, `"`) {
		g := w.stored.games[key]
		w.require(g != nil && !w.isSealed(g) && w.stored.players[g.player].handle != "", 5, "the lobby shows %+v", g)
	}
	w.checkBoards(0, "/watch", lobby)
	if tv := w.stranger.get("/watch/tv").Markup; strings.HasPrefix(modelShownGame(tv), "coach") {
		w.require(tv.Has(">Computer<"), 5, "the coach is on the TV without its label")
	} else {
		g := w.stored.games[modelShownGame(tv)]
		w.require(g != nil && !w.isSealed(g) && w.stored.players[g.player].handle != "", 5, "the TV shows %+v", g)
	}

	p := w.stored.players[w.step.player]
	if p == nil || !w.isSealed(p.current) {
		return
	}
	if p.handle != "" {
		w.require(modelShownGame(w.stranger.get("/watch/"+p.handle+modelPick(w, "", "/board")).Markup) == "", 5, "a public link shows a sealed game")
	}
	w.checkBoards(0, "a private link", w.stranger.get("/watch/"+p.link+modelPick(w, "?chance=on", "/board")).Markup)
	if w.isCountingDown(p.current) {
		spare := w.newBrowser("a spare tab ").tabs[0]
		spare.socket = "/races/" + p.current.contest + "/ws"
		spare.connect()
		defer spare.hangUp()
		for _, frame := range spare.ask("ping") {
			for _, tag := range modelEach(string(frame), ` id="board`, ">") {
				w.boardFault(0, tag) // it may lag, but must not give the start away
			}
		}
	}
}

// modelCheckEntries checks that no game which does not count is on any leaderboard, that only listed players' entries are public, and that all are counted.
func modelCheckEntries(w *modelWorld) {
	uncounted, bucket := map[string]int64{}, func(r modelRow) string { return fmt.Sprint(r["leaderboard"], r.flag("listed"), r["bucket"]) }
	for _, r := range w.stored.tables[modelCounts] {
		uncounted[bucket(r)] -= r.number("entries")
	}
	for _, r := range w.stored.tables["leaderboard_entries"] {
		uncounted[bucket(r)]++
		g := w.stored.byID[r.number("game_id")]
		ranks := g.ranks() || (g.origin == "daily" && !g.program && r.text("leaderboard") == "daily/"+g.contest)
		w.require(ranks && r.flag("listed") == (w.stored.players[g.player].handle != ""), 5, "%s has %+v", r.text("leaderboard"), *g)
	}
	for name, n := range uncounted {
		w.require(n == 0, 6, "the count of %s is off by %d", name, n)
	}
}

// modelCheckRankings checks the ranking by score, or the day's results, that a game could be in. A game in play may lag.
func modelCheckRankings(w *modelWorld) {
	for _, focus := range w.inFocus() {
		path, ranks := "/leaderboard?"+focus.kind(), func(g *modelGame) bool { return g.ranks() && g.kind() == focus.kind() }
		if focus.origin == "daily" {
			path, ranks = "/daily?day="+focus.contest, func(g *modelGame) bool { return g.origin == "daily" && g.contest == focus.contest && !g.program }
		}
		least, most := map[string]int64{}, map[string]int64{}
		for _, g := range w.stored.gamesWhere(ranks) {
			if p := w.stored.players[g.player]; p.handle != "" && g.Score > 0 {
				if most[p.handle] = max(most[p.handle], g.Score); g != p.current || g.Board.Stuck() || g.origin == "daily" {
					least[p.handle] = max(least[p.handle], g.Score)
				}
			}
		}
		w.await(5, func() string { return w.rankingFault(path, least, most) }) // a high score shows once it is checked
	}
}

// rankingFault tells how the scores on a page are out of their bounds, which are by public link, or returns "".
func (w *modelWorld) rankingFault(path string, least, most map[string]int64) string {
	got := map[string]int64{}
	first := modelBetween(string(w.stranger.get(path).Markup), `<section class="panel">`, "</section>")
	for _, row := range modelEach(modelBetween(first, "<tbody", "</tbody>"), "<tr", "</tr>") {
		got[modelBetween(row, `href="/players/`, `"`)] = modelNumber(modelBetween(row, `<td class="figure"`, "</td>"))
	}
	const shown = 25
	for _, handle := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(least))) {
		if got[handle] > most[handle] || (got[handle] < least[handle] && len(most) <= shown) {
			return fmt.Sprintf("%s has %v, want from %v to %v", path, got, least, most)
		}
	}
	return ""
}

// modelCheckMyGames checks the list, the bests and the largest tile of the player who has acted.
func modelCheckMyGames(w *modelWorld) {
	i := slices.IndexFunc(w.browsers, func(b *modelBrowser) bool { return b.player() == w.step.player })
	if i < 0 {
		return
	}
	answer := w.browsers[i].get("/history")
	w.checkBoards(w.step.player, "/history", answer.Markup)
	page, played := string(answer.Markup), w.stored.gamesWhere(func(g *modelGame) bool { return g.player == w.step.player && g.Moves > 0 })

	const perPage = 18
	listed := modelEach(page, ` data-game="`, `"`)
	for _, key := range listed {
		w.require(slices.Contains(played, w.stored.games[key]), 5, "My games lists %+v", w.stored.games[key])
	}
	w.require(len(listed) == min(len(played), perPage), 6, "My games lists %d games of %d", len(listed), len(played))

	got, want, top := map[string]int64{}, map[string]int64{}, int64(0)
	for _, g := range played {
		if g.counts() && g.Score > 0 {
			want[g.kind()], top = w.stored.best(g.player, g.kind()), max(top, g.Board.Top().Value())
		}
	}
	for _, row := range modelEach(page, `<li><a href="/history?`, "</li>") {
		kind, _, _ := strings.Cut(row, `"`)
		got[html.UnescapeString(kind)] = modelNumber(modelBetween(row, `<b class="figure"`, "</b>"))
	}
	w.require(maps.Equal(got, want), 5, "the bests are %v, want %v", got, want)
	reached := modelNumber(modelBetween(page, `<b class="chip"`, "</b>"))
	w.require(reached == top || top <= 4, 6, "the largest tile reached is %d, want %d", reached, top)
}
