package contest

import (
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

func moveAt(g *play.Game, at play.Time) {
	for d := range game.Direction(4) {
		if g.Move(d, at) == nil {
			return
		}
	}
}

func TestTheFirstToMoveStandsWhicheverWayTwoPlayersMerge(t *testing.T) {
	for _, pair := range [][2]int64{{ada, bo}, {bo, ada}} {
		r := running("2048", 3)
		moveAt(r.Entrants[1].Game, after(time.Second))
		moveAt(r.Entrants[0].Game, after(2*time.Second))
		moveAt(r.Entrants[1].Game, after(3*time.Second))
		now := after(4 * time.Second)
		r.Merge(pair[0], pair[1], now)

		second, first := r.Entrants[0], r.Entrants[1]
		if !second.Duplicate || !second.Left || second.Game.Origin != play.Practice || !second.Game.Closed(now) || r.Lane(ada) >= 0 {
			t.Errorf("the second entry is %+v", second)
		}
		if first.Duplicate || first.Left || first.Game.Closed(now) {
			t.Errorf("the first entry is %+v", first)
		}
	}
}

func TestAMergeLeavesAResultAsItIs(t *testing.T) {
	r := running("1m", 3)
	r.Decide(after(time.Hour))
	before := r.Standings()
	r.Member(ada).RemovedAt = start
	r.Merge(bo, ada, after(time.Hour))
	if !slices.Equal(r.Standings(), before) || r.count(func(e *Entrant) bool { return e.Left }) > 0 {
		t.Errorf("the result went from %v to %+v", before, r.Entrants)
	}
}

func TestAMergeKeepsTheEarlierSeatAndTheEarlierMember(t *testing.T) {
	r := waiting("2048", 3)
	r.Merge(ada, cy, joined)
	if len(r.Entrants) != 2 || r.Entrants[0].PlayerID != ada || r.Entrants[0].Member != 1 || r.Member(cy).Number != 1 || r.Seats() != 2 {
		t.Errorf("the entrants are %+v", r.Entrants)
	}
}
