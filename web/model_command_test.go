package web_test

import (
	"slices"
	"strings"

	"live2048/game"
)

var modelArrows = []string{"left", "down", "right", "up"}

// A modelAim is where commands that name a game are due to land, worked out before they are sent.
type modelAim struct {
	before   *modelStored
	player   int64
	commands []string
	game     *modelGame // nil if they must change nothing
	moves    bool       // whether one of them is a move that can be played
}

func (w *modelWorld) aim(player int64, named, mishap string, commands ...string) modelAim {
	a := modelAim{before: w.stored, player: player, commands: commands}
	g := w.stored.games[named]
	isCurrent := g != nil && named == w.stored.current(player)
	if !isCurrent {
		w.befall(mishap)
	}
	// A move finds its way back to a race that is on.
	racing := g != nil && g.player == player && g.origin == "race" && !w.isClosed(g) && slices.Contains(modelArrows, commands[0])
	if !isCurrent && !racing {
		return a
	}
	a.game, w.step.plays = g, named
	a.moves = !w.isClosed(g) && !w.isCountingDown(g) && slices.ContainsFunc(commands, func(command string) bool {
		direction, isMove := game.ParseDirection(command)
		_, _, err := g.Play(direction, game.Seed{})
		return isMove && err == nil
	})
	return a
}

// landed checks that commands have done what was due and no more, and reports whether that was anything.
func (w *modelWorld) landed(a modelAim) bool {
	command, was := a.commands[0], a.game
	if was == nil {
		w.requireUnchanged(a.before, 1, "a stale "+command)
		return false
	}
	is, current := w.read().games[was.key], w.stored.players[a.player].current
	if command == "new" {
		w.require(current.key != was.key && current.contest == "", 1, "new leads from %s to %s", was.key, current.key)
		w.requireBackAt(was, a.before.players[a.player].aside, current)
		return true
	}
	w.require(is != nil, 1, "%s has removed its game", command)
	want, took := *was, a.moves
	switch {
	case a.moves:
		made := is.Moves - was.Moves
		w.require(made >= 1 && made <= len(a.commands), 1, "%d keys have made %d moves", len(a.commands), made)
		w.require(current == is, 1, "the game that was moved in is not the current one")
		want.Game, want.wonMove = is.Game, is.wonMove
	case command == "undo" && was.contest == "" && was.Moves > 0:
		w.require(is.Moves == was.Moves-1, 1, "undo leads from move %d to %d", was.Moves, is.Moves)
		want.Game, want.wonMove, want.assisted, took = is.Game, is.wonMove, true, true
	case command == "hint" && was.contest == "" && was.Status() == game.Playing:
		want.assisted, took = true, true
	case command == "continue" && was.Status() == game.Won:
		want.KeepGoing, took = true, true
	}
	want.program = is.program // who has moved is the action's business
	w.require(*is == want, 1, "after %s the game is %+v, want %+v", command, *is, want)
	return took
}

// requireBackAt requires that a player who leaves a contest's game finds the one that was waiting.
func (w *modelWorld) requireBackAt(left, waiting, current *modelGame) {
	if left.contest != "" && waiting != nil && waiting.Moves > 0 && !waiting.Board.Stuck() {
		w.require(current.key == waiting.key, 1, "the way back from %s leads to %s, not to %s", left.contest, current.key, waiting.key)
	}
}

// command sends commands on the tab's socket, for the game that it shows, and reports whether they did anything.
func (tab *modelTab) command(commands ...string) bool {
	if !tab.plays() {
		return false
	}
	w := tab.w
	w.note("   %s sends %.40s for %s", tab.name, strings.Join(commands, " "), tab.game)
	aim := w.aim(tab.player(), tab.game, modelStaleKey, commands...)
	frames := tab.ask(commands...)
	for _, frame := range frames {
		tab.see(frame)
	}
	return w.landed(aim)
}

// press sends a command by its form, and reports whether it did anything.
func (tab *modelTab) press(form *modelForm, command string) bool {
	aim := tab.w.aim(tab.player(), form.game, modelStaleForm, command)
	tab.submit(form, "do", command)
	return tab.w.landed(aim)
}
