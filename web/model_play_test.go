package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gorilla/websocket"

	"live2048/game"
	"live2048/web/internal/webtest"
)

// showBoard puts the tab on a game: the one that it has, however stale, or the current one.
func (tab *modelTab) showBoard() {
	if !tab.plays() || tab.w.oneIn(3) {
		tab.visit("/")
	}
}

// keys returns a few arrows.
func (w *modelWorld) keys() []string {
	keys := make([]string, 1+w.dice.IntN(6))
	for i := range keys {
		keys[i] = modelPick(w, modelArrows...)
	}
	return keys
}

// playOn goes round the arrows in the game that the tab shows, until that takes no more or the rounds are up.
// It returns the game as it then stands, or nil if no move was made.
func (tab *modelTab) playOn(rounds int) (g *modelGame) {
	for key := tab.game; rounds > 0 && tab.game == key && tab.command(slices.Repeat(modelArrows, 10)...); rounds-- {
		g = tab.w.stored.games[key]
		modelCheckSockets(tab.w) // which also keeps their buffers from filling up
	}
	return g
}

func modelPressKeys(w *modelWorld, tab *modelTab) modelDeed {
	tab.showBoard()
	return func() bool { return tab.command(w.keys()...) }
}

func modelPressArrow(w *modelWorld, tab *modelTab) modelDeed {
	arrow := modelPick(w, modelArrows...)
	form := tab.open("/", "/commands", arrow)
	return func() bool { return tab.press(form, arrow) }
}

func modelPlayToEnd(_ *modelWorld, tab *modelTab) modelDeed {
	if g := tab.current(); g == nil || g.Board.Size().Rows > 3 {
		return nil
	}
	tab.showBoard()
	return func() bool {
		g := tab.playOn(5)
		return g != nil && g.Board.Stuck()
	}
}

// modelPlayToWin wins on a board so large that any moves will do. It takes a thousand, so a run does it only once.
func modelPlayToWin(w *modelWorld, tab *modelTab) modelDeed {
	// A run has one win, so that it is its player's fastest, and stands on a leaderboard.
	isWon := func() bool { return w.done["play to 2048"] > 0 }
	if p := w.stored.players[tab.player()]; p == nil || p.handle == "" || isWon() {
		return nil
	}
	return func() bool {
		if isWon() {
			return false
		}
		tab.succeeds(true, tab.open("/", "/games"), "size", "7x7")
		tab.visit("/")
		g := tab.playOn(100)
		return g != nil && g.Status() == game.Won && tab.command("continue") && tab.playOn(1) != nil
	}
}

// modelMoveAsProgram names no game, and so moves in the current one.
func modelMoveAsProgram(w *modelWorld, tab *modelTab) modelDeed {
	return func() bool {
		_, token, _ := strings.Cut(tab.cookie, "=")
		conn := w.dial("/api/ws", http.Header{"Authorization": {"Bearer " + token}})
		w.require((conn != nil) == (tab.player() != 0), 1, "a program's token and the cookie disagree on whether there is a player")
		if conn == nil {
			return false
		}
		defer conn.Close()
		aim := w.aim(tab.player(), tab.current().key, "", modelPick(w, modelArrows...))
		webtest.Check(w.t, conn.WriteMessage(websocket.TextMessage, []byte(aim.commands[0])))
		webtest.Check(w.t, conn.SetReadDeadline(time.Now().Add(webtest.Timeout)))
		var frame struct{ Ack, Moves, Score int }
		for frame.Ack == 0 {
			webtest.Check(w.t, conn.ReadJSON(&frame))
		}
		moved, g := w.landed(aim), w.stored.games[aim.game.key]
		w.require(frame.Moves == g.Moves && int64(frame.Score) == g.Score, 6, "a program is told %+v of %+v", frame, *g)
		w.require(g.program || !moved, 5, "a program's move leaves no mark")
		return moved
	}
}

// modelAssist sends undo or hint: by a key, from the dialog, or from the page that asks without scripts.
func modelAssist(command string) func(*modelWorld, *modelTab) modelDeed {
	return func(w *modelWorld, tab *modelTab) modelDeed {
		if tab.player() == 0 || w.oneIn(2) {
			tab.showBoard()
			return func() bool { return tab.command(command) }
		}
		form := tab.open(modelPick(w, "/", "/"+command), "/commands", command)
		return func() bool { return tab.press(form, command) }
	}
}

func modelSendNew(_ *modelWorld, tab *modelTab) modelDeed {
	tab.showBoard()
	return func() bool { return tab.command("new") }
}

// modelPressNew takes the button from the newest frame that had one, or from the page.
func modelPressNew(_ *modelWorld, tab *modelTab) modelDeed {
	tab.showBoard()
	form := tab.form("/commands", "new")
	if form == nil {
		return nil
	}
	tab.forms = nil // the button leads to another page
	return func() bool { return tab.press(form, "new") }
}

func modelStartGame(w *modelWorld, tab *modelTab) modelDeed {
	form := tab.open(modelPick(w, "/", "/new"), "/games")
	rules, size := modelPick(w, "standard", "standard", "original"), modelPick(w, "2x2", "2x2", "2x3", "3x3", "4x4")
	return func() bool {
		was, before := tab.current(), w.stored
		stale := was != nil && form.game != "" && form.game != was.key
		unasked := was != nil && was.Moves > 0 && !w.isClosed(was) && !strings.Contains(form.tag, " data-underway")
		answer := tab.submit(form, "rules", rules, "size", size)
		switch {
		case stale:
			w.befall(modelStaleForm)
			w.requireUnchanged(before, 1, "a stale /games")
			return false
		case unasked:
			w.befall(modelUnasked)
			w.require(answer.status == http.StatusConflict, 1, "a game under way is left unasked, with %d", answer.status)
			w.requireUnchanged(before, 1, "a refused /games")
			return false
		case form.game != before.current(w.step.player) && answer.status != http.StatusSeeOther:
			return false // the page is from before the player came, or from before they went
		}
		w.require(answer.status == http.StatusSeeOther, 1, "a new game is refused with %d", answer.status)
		g, kind := tab.current(), fmt.Sprintf("rules=%s&size=%s", rules, size)
		w.require(g != nil && before.games[g.key] == nil && g.kind() == kind, 1, "a new game with %s leads to %+v", kind, g)
		return true
	}
}

// modelPlayBeforeStart makes a game's first moves after the other tab has opened the form for a new one.
func modelPlayBeforeStart(w *modelWorld, tab *modelTab) modelDeed {
	if g := tab.current(); g == nil || g.Moves > 0 {
		return nil
	}
	start, press := modelStartGame(w, tab.sibling()), modelPressKeys(w, tab)
	return func() bool {
		press()
		start()
		return w.done[modelUnasked] > 0
	}
}

func modelResume(w *modelWorld, tab *modelTab) modelDeed {
	g := modelPick(w, w.stored.gamesWhere(func(g *modelGame) bool { return g.player == tab.player() && g.Moves > 0 && !w.isClosed(g) })...)
	if g == nil {
		return nil
	}
	tab.visit("/history?" + g.kind())
	form := tab.form("/games/" + g.key + "/resume")
	if form == nil {
		return nil
	}
	return func() bool {
		is := w.stored.games[g.key]
		own := is != nil && is.player == tab.player()
		if own && w.isClosed(is) {
			tab.submit(form) // to be refused, or to show how it ended
			return false
		}
		w.require(!tab.succeeds(own, form) || tab.current().key == g.key, 1, "resuming %s leads to another game", g.key)
		return own
	}
}

func modelPractise(w *modelWorld, tab *modelTab) modelDeed {
	g := modelPick(w, w.stored.gamesWhere(func(g *modelGame) bool { return g.Moves > 0 && w.sight(g, tab.player()).moves == g.Moves })...)
	if g == nil {
		return nil
	}
	move := fmt.Sprint(w.dice.IntN(g.Moves))
	cells := tab.visit("/games/" + g.key + "?move=" + move).Data("cells")
	form := tab.form("/games/" + g.key + "/practice")
	w.require(form != nil, 5, "the replay of %s offers no practice", g.key)
	return func() bool {
		is := w.stored.games[g.key]
		if is != nil && *is != *g {
			return false // the position may have been undone
		}
		if !tab.succeeds(is != nil && w.sight(is, tab.player()).moves == g.Moves, form, "move", move) {
			return false
		}
		next := tab.current()
		w.require(next.origin == "practice" && next.Board.String() == cells, 1, "practice from %s starts %+v", cells, *next)
		return true
	}
}

func modelPlayDaily(w *modelWorld, tab *modelTab) modelDeed {
	tab.visit("/daily")
	form := tab.form("/daily")
	if form == nil {
		return nil
	}
	return func() bool {
		today := w.today()
		attempt, entered := w.stored.gameIn(today, tab.player()), slices.Contains(w.stored.entrants(today), tab.player())
		if day := form.fields().Get("day"); day != "" && day != today {
			before := w.stored
			w.require(tab.submit(form).location == "/daily?day="+day, 1, "going on with a past daily does not lead to its page")
			w.requireUnchanged(before, 1, "going on with a past daily")
			return false
		}
		if !tab.succeeds(attempt != nil || !entered, form) {
			return false // deleting it gives no second attempt
		}
		g := tab.current()
		w.require(g.contest == today && (attempt == nil || *g == *attempt), 1, "the daily leads to %+v", *g)
		return true
	}
}

func (w *modelWorld) today() string { return time.UnixMilli(w.now()).UTC().Format(time.DateOnly) }
