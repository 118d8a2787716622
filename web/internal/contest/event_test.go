package contest

import (
	"errors"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/web/internal/play"
)

// againstCoach returns a running race of some players and a ghost, which has the last lane.
func againstCoach(goal string, players int64, level rival.Level) (*Race, *Ghost) {
	r := waiting(goal, players)
	ghost, err := r.CoachGhost(level)
	must(errors.Join(err, r.Invite(ada, ghost, joined), r.Start(ada, joined)))
	return r, ghost
}

func TestAGhostWinsAtItsOwnPace(t *testing.T) {
	r, ghost := againstCoach("128", 1, rival.Expert)
	won := after(ghost.End.Elapsed)
	if r.Decide(won - 1); r.Phase() != Running || r.Ghost().Game.State().Moves != ghost.End.Moves-1 {
		t.Fatalf("just before its last move, the ghost is at move %d of %d", r.Ghost().Game.State().Moves, ghost.End.Moves)
	}
	if r.Decide(won.Add(time.Hour)); r.Ending != GoalMade || r.EndsAt != won || !slices.Equal(places(r), []int{2, 1}) {
		t.Errorf("the race ends at %d by %q with %v, want at %d", r.EndsAt, r.Ending, places(r), won)
	}
}

func TestAGhostStopsWhereAPlayerWins(t *testing.T) {
	r, ghost := againstCoach("128", 1, rival.Easy)
	reaches(ada, withGoal, 900, 5)(r)
	r.Decide(after(5 * time.Second))
	stopped := r.Ghost().Game.State()
	if r.MoveGhost(after(time.Hour)); !r.Entrants[0].Won() || stopped.Moves >= ghost.End.Moves || r.Ghost().Game.State() != stopped {
		t.Errorf("the ghost stopped at move %d of %d, and is at %d", stopped.Moves, ghost.End.Moves, r.Ghost().Game.State().Moves)
	}
}

func TestNobodyWaitsForAGhost(t *testing.T) {
	r, ghost := againstCoach("3m", 2, rival.Medium)
	reaches(ada, stuck, 8, 1)(r)
	if r.Decide(after(time.Second)); r.Phase() != Running {
		t.Fatal("the race has ended while a player goes on")
	}
	reaches(bo, stuck, 4, 2)(r)
	r.Decide(after(2 * time.Second))
	if r.Ending != PlayedOut || r.Ghost().Result != (Standing{1, ghost.End.Score}) || ghost.End.Elapsed >= 3*time.Minute {
		t.Errorf("the race ends by %q, with the ghost at %+v after %v", r.Ending, r.Ghost().Result, ghost.End.Elapsed)
	}
}

func TestAnEventWaitsForItsHost(t *testing.T) {
	r := Plan{Terms: waiting("512", 0).Terms, Places: 2, HostWatches: true}.Race("event", game.Seed{1}, outsider)
	must(errors.Join(r.Join(Newcomer{PlayerID: ada}, joined), r.SetDoor(outsider, true)))
	for i, step := range [][2]error{
		{r.Join(Newcomer{PlayerID: bo}, joined), ErrDoorClosed},
		{r.Start(outsider, joined), ErrTooFew},
		{r.SetDoor(ada, false), ErrHostOnly},
		{r.SetDoor(outsider, false), nil},
		{r.Join(Newcomer{PlayerID: bo}, joined), nil},
		{r.RemoveMember(ada, 2, joined), ErrHostOnly},
		{r.RemoveMember(outsider, 2, joined), nil},
		{r.Join(Newcomer{PlayerID: bo}, joined), ErrRemoved},
		{r.Readmit(outsider, 2, joined), nil},
		{r.Join(Newcomer{PlayerID: cy}, joined), FullError{2}},
		{r.SetPlaces(outsider, 3), nil},
		{r.Join(Newcomer{PlayerID: cy}, joined), nil},
		{r.SetPlaces(outsider, 2), ErrFewerPlaces},
		{r.End(outsider, joined), ErrNotStarted},
		{r.Invite(ada, &Ghost{}, joined), ErrHostOnly},
		{r.Start(ada, joined.Add(time.Hour)), ErrNotHost},
		{r.Start(outsider, joined), nil},
		{r.End(ada, start), ErrHostOnly},
		{r.End(outsider, start), nil},
		{r.MayOpenNext(ada), ErrHostOnly},
		{r.MayOpenNext(outsider), nil},
	} {
		if !errors.Is(step[0], step[1]) {
			t.Errorf("step %d: got %v, want %v", i, step[0], step[1])
		}
	}
}

func TestARemovalHitsOnlyItsTicket(t *testing.T) {
	r := waiting("512", 3)
	ticket := r.Entrants[1].Ticket
	if _, err := r.Remove(cy, ticket, joined); !errors.Is(err, ErrHostOnly) {
		t.Errorf("a guest's removal gives %v", err)
	}
	first, _ := r.Remove(ada, ticket, joined)
	second, _ := r.Remove(ada, ticket, joined)
	own, _ := r.Remove(ada, r.Entrants[0].Ticket, joined)
	if first != 2 || second != 0 || own != 0 || len(r.Entrants) != 2 || r.Lane(cy) != 1 {
		t.Errorf("the removals hit %d, %d and %d, and leave %+v", first, second, own, r.Entrants)
	}
}

func TestRoundsAddUp(t *testing.T) {
	finish := func(member, place int) Entrant { return Entrant{Member: member, Result: Standing{Place: place}} }
	left, ghost := finish(2, 3), finish(0, 1)
	left.Left, ghost.Ghost = true, &Ghost{Level: rival.Easy}
	got := (&Race{Entrants: []Entrant{finish(1, 1), finish(3, 2), left}}).AddTo(nil)
	got = (&Race{Entrants: []Entrant{finish(2, 1), ghost, finish(1, 3)}}).AddTo(got)
	want := []Total{{Racer{Member: 1}, 4, 1, 1}, {Racer{Member: 2}, 2, 1, 2}, {Racer{Member: 3}, 2, 0, 2}, {Racer{Level: rival.Easy}, 2, 1, 2}}
	if Rank(got); !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAStreakLastsUntilADayIsMissed(t *testing.T) {
	days := []string{"2026-02-25", "2026-02-27", "2026-02-28", "2026-03-01"}
	for day, want := range map[int]int{0: 2, 1: 3, 2: 3, 3: 0} {
		if got := Streak(days, play.TimeOf(time.Date(2026, time.March, day, 23, 59, 0, 0, time.UTC))); got != want {
			t.Errorf("on day %d of March the streak is %d, want %d", day, got, want)
		}
	}
}
