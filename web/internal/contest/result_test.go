package contest

import (
	"reflect"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
	"live2048/web/internal/track"
)

// Positions in a race to 128.
const (
	open     = "2,0/0,0"
	stuck    = "2,4/4,2"
	withGoal = "128,0/0,0"
)

// An event is something that has happened in a race.
type event func(*Race)

// reaches has a player's last move lead to a position and a score, some seconds into the race.
func reaches(player int64, position string, score int64, second int) event {
	return func(r *Race) {
		board, err := game.ParseBoard(position)
		must(err)
		state := game.From(r.Rules, board)
		state.Score = score
		g := r.Entrants[r.Lane(player)].Game
		g.Leg, g.PlayedAt = track.Start(state), after(time.Duration(second)*time.Second)
	}
}

func leaves(player int64, second int) event {
	return func(r *Race) { r.Leave(player, after(time.Duration(second)*time.Second)) }
}

func adaDeletes(second int) event {
	return func(r *Race) { r.LoseGame(ada, after(time.Duration(second)*time.Second)) }
}

func adaRemovesBo(second int) event {
	return func(r *Race) {
		_, err := r.Remove(ada, r.Entrants[r.Lane(bo)].Ticket, after(time.Duration(second)*time.Second))
		must(err)
	}
}

// raceOfThree returns a running race after some events.
func raceOfThree(goal string, events ...event) *Race {
	r := running(goal, 3)
	for _, happen := range events {
		happen(r)
	}
	return r
}

func places(r *Race) (places []int) {
	for _, standing := range r.Standings() {
		places = append(places, standing.Place)
	}
	return places
}

func TestHowARaceEnds(t *testing.T) {
	const s = time.Second
	for name, test := range map[string]struct {
		race   *Race
		now    time.Duration
		ending Ending
		places []int
	}{
		"under way": {
			raceOfThree("128", reaches(bo, open, 8, 1)), 2 * s, "", []int{2, 1, 2}},
		"the tile beats the score": {
			raceOfThree("128", reaches(ada, open, 900, 1), reaches(bo, withGoal, 700, 2)), 2 * s, GoalMade, []int{2, 1, 3}},
		"the first tile wins": {
			raceOfThree("128", reaches(ada, withGoal, 900, 2), reaches(bo, withGoal, 700, 1)), 2 * s, GoalMade, []int{2, 1, 3}},
		"no tile ends a timed race": {
			raceOfThree("1m", reaches(ada, withGoal, 4, 1), reaches(bo, open, 8, 1)), 60*s - time.Millisecond, "", []int{2, 1, 3}},
		"a tie at the end": {
			raceOfThree("1m", reaches(ada, open, 8, 1), reaches(cy, open, 8, 2)), 60 * s, TimeUp, []int{1, 3, 1}},
		"nobody makes the tile": {
			raceOfThree("128", reaches(cy, open, 8, 1)), 30 * time.Minute, TimeUp, []int{2, 2, 1}},
		"nobody can move": {
			raceOfThree("1m", reaches(ada, stuck, 4, 1), reaches(bo, stuck, 8, 2), leaves(cy, 3)), 3 * s, OutOfMoves, []int{2, 1, 3}},
		"a leaver is behind all who stay": {
			raceOfThree("128", reaches(ada, open, 900, 1), leaves(ada, 2)), 2 * s, "", []int{3, 1, 1}},
		"all but one leave": {
			raceOfThree("128", reaches(ada, open, 900, 1), leaves(ada, 2), leaves(bo, 3)), 3 * s, Walkover, []int{2, 2, 1}},
		"leaving when out of moves keeps the place": {
			raceOfThree("128", reaches(ada, stuck, 8, 1), leaves(ada, 2)), 2 * s, "", []int{1, 2, 2}},
		"so does deleting the game then": {
			raceOfThree("128", reaches(ada, stuck, 8, 1), adaDeletes(2)), 2 * s, "", []int{1, 2, 2}},
		"deleting it earlier is leaving": {
			raceOfThree("128", reaches(ada, open, 8, 1), adaDeletes(2)), 2 * s, "", []int{3, 1, 1}},
		"another can win after a removal": {
			raceOfThree("1m", reaches(ada, open, 8, 1), reaches(bo, open, 90, 1), adaRemovesBo(2), reaches(cy, open, 12, 9)), 60 * s, TimeUp, []int{2, 3, 1}},
		"so can the host, after removing one who had not scored": {
			raceOfThree("1m", adaRemovesBo(2), reaches(ada, open, 96, 9)), 60 * s, TimeUp, []int{1, 3, 2}},
		"the leader pauses": {
			raceOfThree("128", reaches(ada, stuck, 4, 1), reaches(bo, open, 8, 5)), 125*s - time.Millisecond, "", []int{2, 1, 3}},
		"and their score stands": {
			raceOfThree("128", reaches(ada, stuck, 4, 1), reaches(bo, open, 8, 5)), 125 * s, Stalled, []int{2, 1, 3}},
		"a forfeit after the time is up": {
			raceOfThree("1m", reaches(ada, open, 8, 1), adaDeletes(60)), 60 * s, TimeUp, []int{1, 2, 2}},
		"a forfeit after the tile is made": {
			raceOfThree("128", reaches(ada, withGoal, 8, 1), adaDeletes(2)), 2 * s, GoalMade, []int{1, 2, 2}},
	} {
		r := test.race
		if r.Decide(after(test.now)); r.Ending != test.ending || !slices.Equal(places(r), test.places) {
			t.Errorf("%s: got %q and the places %v, want %q and %v", name, r.Ending, places(r), test.ending, test.places)
		}
		decided := test.ending != ""
		for lane, e := range r.Entrants {
			if e.Won() != (decided && test.places[lane] == 1) {
				t.Errorf("%s: whether lane %d has won is %t", name, lane, e.Won())
			}
			if now := after(test.now); e.Game.TimeUp(now) != (decided || e.Left) || e.Game.Sight(play.Public, now).Sealed == decided {
				t.Errorf("%s: the game in lane %d closes at %d and is sealed until %d", name, lane, e.Game.ClosesAt, e.Game.ContestEndsAt)
			}
		}
	}
}

func TestNobodyWinsByRemoving(t *testing.T) {
	leads := reaches(bo, open, 90, 1)
	for name, test := range map[string]struct {
		race   *Race
		places []int
	}{
		"too few are left":          {raceOfThree("128", leads, leaves(cy, 2), adaRemovesBo(3)), []int{2, 1, 3}},
		"the host makes the tile":   {raceOfThree("128", leads, adaRemovesBo(3), reaches(ada, withGoal, 700, 9)), []int{1, 2, 3}},
		"the host leads at the end": {raceOfThree("1m", leads, reaches(ada, open, 8, 1), adaRemovesBo(3)), []int{2, 1, 3}},
	} {
		r := test.race
		if r.Decide(after(time.Minute)); r.Ending != Removal || r.Podium().Winners != nil || !slices.Equal(places(r), test.places) {
			t.Errorf("%s: the race ends by %q with the places %v and the podium %+v", name, r.Ending, places(r), r.Podium())
		}
		if totals := r.AddTo(nil); slices.ContainsFunc(totals, func(t Total) bool { return t.Points+t.Wins > 0 }) {
			t.Errorf("%s: the totals are %+v", name, totals)
		}
	}
}

func TestDeadlinesAndTheirWarning(t *testing.T) {
	const s, never = time.Second, 0
	for name, test := range map[string]struct {
		race        *Race
		at, warning time.Duration
		why         Ending
	}{
		"all can move":        {raceOfThree("128"), 30 * time.Minute, never, TimeUp},
		"one is out of moves": {raceOfThree("128", reaches(ada, stuck, 4, 7)), 127 * s, 17 * s, Stalled},
		"a move puts it off":  {raceOfThree("128", reaches(ada, stuck, 4, 7), reaches(bo, open, 4, 50)), 170 * s, 60 * s, Stalled},
		"so does leaving":     {raceOfThree("128", reaches(ada, stuck, 4, 7), leaves(bo, 50)), 170 * s, 60 * s, Stalled},
		"a deletion does not": {raceOfThree("128", reaches(ada, stuck, 4, 7), adaDeletes(8)), 127 * s, 17 * s, Stalled},
		"near the end":        {raceOfThree("128", reaches(ada, stuck, 4, 1700)), 30 * time.Minute, never, TimeUp},
		"a timed race":        {raceOfThree("10m", reaches(ada, stuck, 4, 7)), 10 * time.Minute, never, TimeUp},
	} {
		r := test.race
		if at, why := r.Deadline(); at != after(test.at) || why != test.why {
			t.Errorf("%s: the deadline is %q after %v, want %q after %v", name, why, at.Sub(start), test.why, test.at)
		}
		if r.Stalling(after(test.at)-1) != (test.warning != never) {
			t.Errorf("%s: the warning at the last moment is wrong", name)
		}
		if from := after(test.warning); test.warning != never && (r.Stalling(from-1) || !r.Stalling(from)) {
			t.Errorf("%s: the warning does not begin after %v", name, test.warning)
		}
		if r.Decide(after(test.at)); r.Stalling(after(test.at)) {
			t.Errorf("%s: the warning outlasts the race", name)
		}
	}
}

func TestADeadlineThatIsMetLateGivesTheSameRace(t *testing.T) {
	for name, punctual := range map[string]*Race{
		"time up": raceOfThree("1m", reaches(bo, open, 8, 1), leaves(cy, 2)),
		"stalled": raceOfThree("128", reaches(ada, stuck, 4, 1), reaches(bo, open, 8, 5)),
	} {
		deadline, _ := punctual.Deadline()
		late, leftLate := punctual.Clone(), punctual.Clone()
		punctual.Decide(deadline)
		late.Decide(deadline.Add(48 * time.Hour))
		leftLate.Leave(bo, deadline.Add(time.Second))
		if punctual.Phase() != Decided || !reflect.DeepEqual(late, *punctual) || !reflect.DeepEqual(leftLate, *punctual) {
			t.Errorf("%s:\non time %+v\nlate    %+v\nleft    %+v", name, *punctual, late, leftLate)
		}
	}
}

func TestAResultNeverChanges(t *testing.T) {
	r := raceOfThree("128", reaches(ada, withGoal, 700, 1), reaches(bo, open, 8, 1))
	r.Decide(after(time.Second))
	r.LoseGame(ada, after(2*time.Second))
	r.Entrants[0].PlayerID, r.Entrants[0].Game = 0, nil
	r.Decide(after(time.Hour))
	want := []Standing{{1, 700}, {2, 8}, {3, 0}}
	if got := r.Standings(); !slices.Equal(got, want) || r.Ending != GoalMade || r.EndsAt != after(time.Second) || !r.Entrants[0].Won() {
		t.Errorf("the result is %v, %q after %v, want %v", got, r.Ending, r.EndsAt.Sub(start), want)
	}
}
