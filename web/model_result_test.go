package web_test

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// modelStillness is how many milliseconds a race to a tile waits for a move once someone is out of them.
const modelStillness = 120_000

// A modelRace is the model's own account of a race.
type modelRace struct {
	key, rematch string
	typed        map[int64]string // the names that players have given for it
	lanes        []*modelLane     // from the start on
	stirred      int64            // when it opened, or someone last moved or left
	result       modelContest     // as it was stored when the race was decided
	isTry, ended bool             // ended by the host
	ghost        *modelGhost      // from the start on
}

type modelLane struct {
	player       int64
	ticket       int64
	racer        int64 // the member's number
	removed      bool
	game         modelGame // as it last stood in the race
	left, gaveUp bool
	place        int // 0 until the race is decided
	score        int64
}

func (r *modelRace) path() string { return "/races/" + r.key }

// race returns the account of a race, which it begins if need be.
func (w *modelWorld) race(key string) *modelRace {
	r := &modelRace{key: key, typed: map[int64]string{}}
	if known := w.raceAt(r.path()); known != nil {
		return known
	}
	w.races = append(w.races, r)
	return r
}

func (w *modelWorld) raceAt(path string) *modelRace {
	key, isRace := strings.CutPrefix(path, "/races/")
	if i := slices.IndexFunc(w.races, func(r *modelRace) bool { return r.key == key }); isRace && i >= 0 {
		return w.races[i]
	}
	return nil
}

func (w *modelWorld) hasLeft(g *modelGame) bool {
	return g.origin == "race" && slices.ContainsFunc(w.race(g.contest).lanes, func(l *modelLane) bool { return l.game.key == g.key && l.left })
}

// followRaces enters what an action has done in the accounts of the races that are not decided.
func (w *modelWorld) followRaces() {
	for _, r := range w.races {
		contest := w.stored.contests[r.key]
		if contest.isWaiting() || r.result.ending != "" {
			continue
		}
		if r.lanes == nil {
			w.lineUp(r)
		}
		for _, lane := range r.lanes {
			switch g, leaves := w.stored.games[lane.game.key], w.step.leaves == r.key && cmp.Or(w.step.removes, w.step.player) == lane.player; {
			case lane.left || (r.isTry && r.lanes[0].left): // a try ends with its ghost, even if that was the player's own
			case lane.player == 0:
				lane.left = w.stored.ghost(r.ghost.key) == nil
			case g != nil && leaves && r.isTry:
				lane.gaveUp = true
			case g == nil && !leaves && lane.game.Board.Stuck(): // its score stands
			case g == nil || leaves:
				lane.left, lane.removed, r.stirred = true, leaves && w.step.removes != 0, max(r.stirred, w.now())
			case g.Moves != lane.game.Moves:
				lane.game, r.stirred = *g, w.now()
			}
		}
	}
}

func (w *modelWorld) lineUp(r *modelRace) {
	r.stirred = w.stored.contests[r.key].startsAt
	for _, entry := range w.stored.tables["entrants"] {
		player, racer := entry.number("player_id"), entry.number("member")
		if entry.text("contest") != r.key {
			continue
		}
		if player == 0 {
			r.ghost = w.ghostOf(r)
			r.lanes = append(r.lanes, &modelLane{game: r.ghost.at(0)})
			continue
		}
		g := w.stored.gameIn(r.key, player)
		w.require(g != nil, 3, "player %d has no game in race %s", player, r.key)
		member := w.stored.member(r.key, player)
		w.require(racer == member.number("number"), 3, "player %d races for the total of member %d", player, racer)
		w.require(cmp.Or(r.typed[player], member.text("racer_name")) == member.text("racer_name"), 3, "player %d has lost the name %q", player, r.typed[player])
		r.lanes = append(r.lanes, &modelLane{player: player, ticket: entry.number("ticket"), racer: racer, game: *g})
		w.require(g.Board == r.lanes[0].game.Board, 3, "the racers have different starts")
	}
}

// staying counts the players who have not left, and of whose game something holds.
func (r *modelRace) staying(holds func(*modelGame) bool) (n int) {
	for _, lane := range r.lanes {
		if lane.player != 0 && !lane.left && !lane.gaveUp && holds(&lane.game) {
			n++
		}
	}
	return n
}

// isHeldUp reports whether someone in a race to a tile is out of moves.
func (w *modelWorld) isHeldUp(r *modelRace) bool {
	return w.stored.contests[r.key].goal != 0 && r.staying(func(g *modelGame) bool { return g.Board.Stuck() }) > 0
}

// stallsAt returns when a race that is held up has been still for too long.
func (r *modelRace) stallsAt() int64 {
	if r.ghost != nil {
		return max(r.stirred, r.ghost.endsAt) + modelStillness
	}
	return r.stirred + modelStillness
}

// whyOver returns why a race must be decided by now, or "".
func (w *modelWorld) whyOver(r *modelRace) string {
	switch contest, exists := w.stored.contests[r.key]; {
	case r.lanes == nil || !exists:
		return ""
	case r.ended:
		return "the host has ended it"
	case r.staying(func(g *modelGame) bool { return contest.goal != 0 && g.Board.Top() >= contest.goal }) > 0:
		return "the tile is made"
	case r.whyPlayedOut() != "":
		return r.whyPlayedOut()
	case r.ghost != nil && r.ghost.wins && w.now() >= r.ghost.endsAt:
		return "the ghost has made the tile"
	case w.isHeldUp(r) && w.now() >= r.stallsAt():
		return "someone is out of moves, and the rest are still"
	case w.now() >= contest.endsAt:
		return "its time is up"
	}
	return ""
}

// whyPlayedOut returns why there is nobody left to race, or "".
func (r *modelRace) whyPlayedOut() string {
	switch {
	case len(slices.DeleteFunc(slices.Clone(r.lanes), func(l *modelLane) bool { return l.left })) < 2:
		return "only one has stayed"
	case r.staying(func(g *modelGame) bool { return !g.Board.Stuck() }) == 0:
		return "nobody can move"
	}
	return ""
}

// merit orders the racers: staying beats leaving, then the tile decides, then the score.
func (r *modelRace) merit(lane *modelLane) []int64 {
	switch {
	case lane.left && (!lane.removed || r.result.ending != "removal"):
		return []int64{0, 0}
	case !lane.left && r.result.goal != 0 && lane.game.Board.Top() >= r.result.goal:
		return []int64{2}
	}
	return []int64{1, lane.game.Score}
}

func (l *modelLane) wasRemovedAfterScoring() bool { return l.removed && l.game.Score > 0 }

// isVoid reports whether nobody wins the race.
func (r *modelRace) isVoid() bool {
	return r.result.ending == "removal" || r.result.ending == "host" && r.result.endsAt < r.result.startsAt
}

// decide places the racers.
func (r *modelRace) decide(result modelContest) {
	r.result = result
	for _, lane := range r.lanes {
		if lane.player == 0 {
			lane.game = r.ghost.in(result, result.endsAt)
		}
	}
	for _, lane := range r.lanes {
		lane.place, lane.score = 1, lane.game.Score
		for _, rival := range r.lanes {
			if slices.Compare(r.merit(rival), r.merit(lane)) > 0 {
				lane.place++
			}
		}
	}
}

// modelCheckRaces checks that races are decided when they should be, and for good.
// It reads the pages of those that the action can have touched, and of one more.
func modelCheckRaces(w *modelWorld) {
	spot := modelPick(w, w.races...)
	for _, r := range w.races {
		contest, exists := w.stored.contests[r.key]
		if !exists { // it has been cleared away
			w.require(!slices.ContainsFunc(r.lanes, func(l *modelLane) bool { return w.stored.players[l.player] != nil }), 3, "race %s is gone", r.key)
			continue
		}
		fresh := r.result.ending == "" && contest.ending != ""
		if fresh {
			w.note("   race %s is decided: %s", r.key, contest.ending)
			w.require(w.whyOver(r) != "", 3, "race %s is decided too early, as %q", r.key, contest.ending)
			r.decide(contest)
			hostWins := slices.ContainsFunc(r.lanes, func(l *modelLane) bool { return l.place == 1 && l.player != 0 && l.player == w.stored.host(r.key) })
			w.require(!hostWins || r.isVoid() || !slices.ContainsFunc(r.lanes, (*modelLane).wasRemovedAfterScoring), 3, "the host has won race %s by a removal", r.key)
		}
		w.require(r.result.ending == "" || r.result == contest, 3, "race %s went from %+v to %+v", r.key, r.result, contest)
		touched := slices.ContainsFunc(r.lanes, func(lane *modelLane) bool {
			return lane.player == w.step.player && (contest.isRunning() || w.step.erases || w.step.renames || w.step.deletes == lane.game.key)
		})
		if r.lanes != nil && (fresh || touched || r == spot) {
			w.checkRacePage(r, fresh)
		}
	}
}

func (w *modelWorld) checkRacePage(r *modelRace, fresh bool) {
	answer := w.stranger.get(r.path())
	w.checkBoards(0, r.path(), answer.Markup)
	page, items := string(answer.Markup), modelEach(string(answer.Markup), "<li", "</li>")
	w.require(strings.Count(page, ` id="board-`) == len(r.lanes), 3, "%s has not the %d lanes that it began with", r.path(), len(r.lanes))

	var winners []string
	for i, lane := range r.lanes {
		at := slices.IndexFunc(items, func(item string) bool { return strings.Contains(item, fmt.Sprintf(` id="board-%d"`, i)) })
		w.require(at >= 0, 3, "%s has no lane %d", r.path(), i)
		name := w.checkLane(r, i, items[at], fresh)
		if lane.place == 1 && !r.isVoid() {
			winners = append(winners, name)
		}
	}
	named := modelEach(modelBetween(page, `class="panel result"`, "</h2>"), "<bdi>", "</bdi>")
	w.require(slices.Equal(named, winners) || len(winners) > 3, 3, "%s names the winners %q, want %q", r.path(), named, winners)
	if r.result.ending != "" {
		w.checkOtherForms(r)
	}
}

// checkLane checks a lane of a race's page, and returns its name.
func (w *modelWorld) checkLane(r *modelRace, i int, item string, fresh bool) string {
	lane, where := r.lanes[i], fmt.Sprintf("lane %d of %s", i, r.path())
	element := func(id, end string) string { return modelBetween(item, fmt.Sprintf(` id="%s-%d"`, id, i), end) }

	name := modelBetween(item, "<bdi>", "</bdi>")
	if lane.player == 0 {
		w.checkGhost(r, name, element("board", ">"))
	} else {
		member := w.stored.members(r.key)[lane.racer-1]
		want := member.text("racer_name")
		if w.stored.players[member.number("player_id")] == nil || member.number("removed_at") != 0 && (lane.left || w.stored.eventHost(r.key) != 0) {
			want = ""
		}
		want = cmp.Or(want, fmt.Sprint("Player ", lane.racer))
		w.require(name == want, 3, "%s has the name %q, want %q", where, name, want)
	}

	shown, g := modelAttribute(element("board", ">"), "data-game"), w.stored.games[lane.game.key]
	switch {
	case lane.player == 0:
	case g == nil:
		w.require(shown == "", 3, "%s has a board after its game was deleted", where)
	case !w.isCountingDown(g):
		w.require(shown == g.key, 3, "%s shows the game %q, want %s", where, shown, g.key)
	}

	if lane.place != 0 {
		place, score := modelAttribute(element("place", ">"), "data-place"), modelNumber(element("score", "</b>"))
		if fresh && g == nil && lane.left {
			lane.score = score // of a game deleted in mid-race, any score will do, if it stays
		}
		w.require(place == strconv.Itoa(lane.place) && score == lane.score, 3,
			"%s has place %q with %d points, want %d with %d", where, place, score, lane.place, lane.score)
	}
	return name
}
