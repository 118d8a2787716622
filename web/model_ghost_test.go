package web_test

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"live2048/web/internal/track"
	"live2048/web/internal/webtest"
)

// A modelGhost is the model's account of a race's ghost.
type modelGhost struct {
	key    string // of its challenge or, for the coach, its race
	tape   track.Tape
	endsAt int64 // when it makes its last move
	wins   bool  // with that
}

// ghost returns the row that holds a ghost's tape, or nil.
func (s *modelStored) ghost(key string) modelRow {
	if challenge := s.row("challenges", key); challenge != nil {
		return challenge
	}
	return s.row("coach_ghosts", key)
}

func (w *modelWorld) ghostOf(r *modelRace) *modelGhost {
	key, contest := cmp.Or(w.stored.row("contests", r.key).text("challenge"), r.key), w.stored.contests[r.key]
	tape := track.Tape(w.stored.ghost(key).text("tape"))
	leg, err := tape.At(math.MaxInt64)
	webtest.Check(w.t, err)
	return &modelGhost{key, tape, contest.startsAt + leg.End().Elapsed.Milliseconds(), contest.goal != 0 && leg.End().Board.Top() >= contest.goal}
}

// at returns the ghost's game after some milliseconds.
func (g *modelGhost) at(elapsed int64) modelGame {
	leg, _ := g.tape.At(time.Duration(elapsed) * time.Millisecond) // ghostOf has read it
	return modelGame{Game: leg.End().Game}
}

// in returns the ghost's game as a race shows it at a time.
func (g *modelGhost) in(race modelContest, now int64) modelGame {
	if race.ending == "ghost" {
		return g.at(g.endsAt - race.startsAt)
	}
	return g.at(min(now, race.endsAt) - race.startsAt)
}

// checkGhost checks that a ghost is called one, and that its board is neither early nor late.
func (w *modelWorld) checkGhost(r *modelRace, name, board string) {
	w.require(strings.HasPrefix(name, "Coach (") || strings.Contains(strings.ToLower(name), "ghost"), 5, "a ghost is called %q", name)
	race, moves := w.stored.contests[r.key], modelAttribute(board, "data-moves")
	switch {
	case w.stored.ghost(r.ghost.key) == nil:
		w.require(moves == "" && name == "Ghost of a player", 5, "the ghost of a deleted game is %q, at move %q", name, moves)
	case race.ending == "" && w.now() < race.startsAt:
		w.require(strings.Trim(modelAttribute(board, "data-cells"), "0,/") == "", 5, "a ghost shows the start during the countdown")
	default:
		want := r.ghost.in(race, w.now()).Moves
		w.require(moves == strconv.Itoa(want), 5, "the ghost of %s is at move %s, want %d", r.key, moves, want)
	}
}

func modelRaceCoach(w *modelWorld, tab *modelTab) modelDeed {
	form := tab.open("/races", "/races", "now")
	return func() bool {
		answer := tab.submit(form, "start", "now", "rival", modelPick(w, "easy", "expert"), "goal", modelPick(w, "128", "1m"), "size", modelPick(w, "2x3", "5x5"))
		r := w.race(path.Base(answer.location))
		w.require(w.stored.contests[r.key].isRunning() && slices.Equal(w.stored.entrants(r.key), []int64{tab.player(), 0}), 1, "the coach is not being raced")
		return true
	}
}

func modelInviteCoach(w *modelWorld, tab *modelTab) modelDeed {
	r := tab.hosted()
	if r == nil {
		return nil
	}
	form := tab.open(r.path(), r.path()+"/rival")
	return func() bool {
		done := tab.succeeds(tab.hosts(r) && w.stored.contests[r.key].isWaiting(), form, "rival", modelPick(w, "easy", "hard"))
		w.require(!done || len(w.stored.entrants(r.key)) == len(w.playersIn(r))+1, 2, "the race has not one ghost")
		return done
	}
}

func modelMakeChallenge(w *modelWorld, tab *modelTab) modelDeed {
	g := modelPick(w, w.stored.gamesWhere(func(g *modelGame) bool { return g.player == tab.player() && w.isClosed(g) })...)
	if g == nil {
		return nil
	}
	form := &modelForm{action: "/games/" + g.key + "/challenge"} // as a page offers it only where it is due
	return func() bool {
		g := w.stored.games[g.key]
		return tab.succeeds(g != nil && g.player == tab.player() && g.Moves > 0 && w.isClosed(g) && !w.isSealed(g) &&
			slices.Contains([]string{"dealt", "daily", "race"}, g.origin), form)
	}
}

func modelTryChallenge(w *modelWorld, tab *modelTab) modelDeed {
	key := modelPick(w, w.stored.tables["challenges"]...).text("key")
	if key == "" {
		if w.done["try a challenge"] == 0 {
			delete(w.done, "make a challenge") // any that was made is deleted, so the run needs another
		}
		return nil
	}
	form := tab.open("/challenges/"+key, "/challenges/"+key+"/try")
	return func() bool {
		if w.stored.ghost(key) == nil {
			return tab.succeeds(false, form)
		}
		name := w.newName("Rival")
		r := w.race(path.Base(tab.submit(form, "name", name).location))
		r.isTry, r.typed[tab.player()] = true, name
		w.require(w.stored.contests[r.key].isRunning() && tab.isIn(r), 1, "the try has not begun")
		return true
	}
}
