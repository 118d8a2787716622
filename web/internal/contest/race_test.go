package contest

import (
	"errors"
	"reflect"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

// The players, in the order in which they join.
const ada, bo, cy, outsider int64 = 1, 2, 3, 99

// A race's players join at joined, and may move from start on.
const (
	joined play.Time = 1_000_000
	start            = joined + 5000
)

func after(d time.Duration) play.Time { return start.Add(d) }

func waiting(goalName string, players int64) *Race {
	goal, _ := ParseGoal(goalName)
	r := NewRace("race", game.Seed{1}, Terms{game.Standard, game.Size{Rows: 4, Cols: 4}, goal})
	for id := range players {
		must(r.Join(Newcomer{PlayerID: id + 1}, joined))
	}
	return &r
}

func running(goalName string, players int64) *Race {
	r := waiting(goalName, players)
	must(r.Start(ada, joined))
	return r
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func TestWhoMayJoin(t *testing.T) {
	for name, test := range map[string]struct {
		race   *Race
		player int64
		want   error
		lane   int
		named  bool
	}{
		"a newcomer":                  {waiting("512", 1), outsider, nil, 1, true},
		"for the last lane":           {waiting("512", UsualPlaces-1), outsider, nil, UsualPlaces - 1, true},
		"one too many":                {waiting("512", UsualPlaces), outsider, FullError{UsualPlaces}, -1, false},
		"an entrant of a full race":   {waiting("512", UsualPlaces), bo, nil, 1, true},
		"a latecomer":                 {running("512", 2), outsider, ErrStarted, -1, false},
		"an entrant, after the start": {running("512", 2), bo, nil, 1, false},
	} {
		r := test.race
		err := r.Join(Newcomer{PlayerID: test.player, Name: "New", Typed: true}, start)
		named := slices.IndexFunc(r.Entrants, func(e Entrant) bool { return r.MemberAt(e.Member).Name == "New" })
		if lane := r.Lane(test.player); !errors.Is(err, test.want) || lane != test.lane || (named >= 0 && named == lane) != test.named {
			t.Errorf("%s: got %v and lane %d, with the name in lane %d", name, err, lane, named)
		}
	}
}

func TestWhoMayStart(t *testing.T) {
	patience := joined.Add(HostTimeout)
	lateSecond := waiting("512", 1)
	must(lateSecond.Join(Newcomer{PlayerID: bo}, joined+1))
	for name, test := range map[string]struct {
		race   *Race
		player int64
		now    play.Time
		want   error
	}{
		"the host":                      {waiting("512", 2), ada, joined, nil},
		"the host alone":                {waiting("512", 1), ada, patience, ErrTooFew},
		"a guest, early":                {waiting("512", 2), bo, patience - 1, ErrNotHost},
		"a guest who has waited":        {waiting("512", 3), cy, patience, nil},
		"a guest who has come later on": {lateSecond, bo, patience, ErrNotHost},
		"an outsider":                   {waiting("512", 2), outsider, patience, ErrNotHost},
	} {
		if err := test.race.Start(test.player, test.now); !errors.Is(err, test.want) || (test.race.Phase() == Running) != (err == nil) {
			t.Errorf("%s: got %v and phase %v, want %v", name, err, test.race.Phase(), test.want)
		}
	}
}

func TestTheStartDealsAllTheSameGameOnce(t *testing.T) {
	r := running("3m", 2)
	a, b := r.Entrants[0].Game, r.Entrants[1].Game
	if a == b || !reflect.DeepEqual(a, b) {
		t.Errorf("the games are %p and %p, with %v and %v", a, b, a.State().Board, b.State().Board)
	}
	if end := after(3 * time.Minute); a.OpensAt != joined.Add(Countdown) || a.ClosesAt != end || a.ContestEndsAt != end || !a.KeptGoing {
		t.Errorf("the game is %+v", a)
	}
	before := r.Clone()
	if err := r.Start(ada, start); err != nil || !reflect.DeepEqual(*r, before) {
		t.Errorf("a second start has changed the race, or failed: %v", err)
	}
}

func TestLeavingBeforeTheStartFreesTheLane(t *testing.T) {
	r := waiting("512", 3)
	r.Leave(outsider, joined)
	r.Leave(ada, joined)
	if lanes := []int{r.Lane(ada), r.Lane(bo), r.Lane(cy)}; !slices.Equal(lanes, []int{-1, 0, 1}) {
		t.Errorf("the lanes are %v", lanes)
	}
	if err := r.Start(bo, joined); err != nil {
		t.Errorf("the new host cannot start: %v", err)
	}
}

func TestALeaversGameEndsButStaysSealed(t *testing.T) {
	r := running("512", 3)
	before := r.Clone()
	r.Leave(bo, start+10)
	r.Leave(bo, start+20)
	e := r.Entrants[1]
	if !e.Left || e.LeftAt != start+10 || !e.Game.TimeUp(start+10) || !e.Game.Sight(play.Owner, start+20).Sealed {
		t.Errorf("the leaver is %+v, with the game %+v", e, e.Game)
	}
	if e := before.Entrants[1]; e.Left || e.Game.TimeUp(start+10) {
		t.Error("the clone has changed with the race")
	}
}

func TestADeletedPlayersLaneIsNobodys(t *testing.T) {
	r := running("512", 2)
	r.Entrants[0].PlayerID = 0
	if lane := r.Lane(0); lane != -1 {
		t.Errorf("a stranger has lane %d", lane)
	}
}

func TestOnlyADecidedRaceHasARematch(t *testing.T) {
	for _, r := range []*Race{waiting("1m", 2), running("1m", 2)} {
		if _, err := r.NextRace(ada, "next", game.Seed{2}, r.Terms); !errors.Is(err, ErrUndecided) || r.Rematch != "" {
			t.Errorf("in phase %v: got %v and the rematch %q", r.Phase(), err, r.Rematch)
		}
	}
	r := running("1m", 2)
	r.Decide(r.EndsAt)
	next, err := r.NextRace(ada, "next", game.Seed{2}, r.Terms)
	if err != nil || next.Round != 2 || next.Series != r.Key || next.Terms != r.Terms || next.Seed == r.Seed || next.Phase() != Waiting || len(next.Entrants) > 0 {
		t.Errorf("the rematch is %+v (%v)", next, err)
	}
}
