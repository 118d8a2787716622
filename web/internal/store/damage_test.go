package store_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"live2048/web/internal/fault"
	"live2048/web/internal/play"
	"live2048/web/internal/store"
	"live2048/web/internal/store/storetest"
	"live2048/web/internal/track"
)

var garbage = []byte{0xff}

func TestADamagedRowCostsThatGameAlone(t *testing.T) {
	for name, columns := range map[string]string{
		"its moves":       `leg = $1`,
		"its seed":        `seed = $1`,
		"all that it was": `leg = $1, rules = '?', size = '?', top = 9999, score = 4`,
	} {
		t.Run(name, func(t *testing.T) {
			s, ctx := newStore(t), t.Context()
			sound := s.ListedPlayer("Ada")
			id := sound.PlayerID
			spoilt := s.Play(s.Switch(id, s.Deal(roomy)), 20)
			s.Exec(`UPDATE games SET `+columns+` WHERE id = $2`, garbage, spoilt.ID)

			p := s.Load(id)
			if !p.Game.Damaged || !strings.Contains(s.Logged(), fmt.Sprintf("%v: game %d", fault.ErrDamaged, spoilt.ID)) {
				t.Errorf("the game is not marked as damaged, or not logged:\n%s", s.Logged())
			}
			_, err := s.Record(ctx, &p.Game)
			wantDamaged(t, "its record", err)
			wantHistory(t, s, sound, spoilt.ID)

			s.Play(s.Switch(id, s.Deal(p.Game.SameSetup().Size)), 2)
			wantHistory(t, s, sound, spoilt.ID)

			check(t, s.DeleteGame(ctx, s.Load(id), &p.Game, nil))
			if left := allGames(t, s, id); len(left) != 2 || slices.Contains(left, spoilt.ID) {
				t.Errorf("after game %d is deleted, %v are left", spoilt.ID, left)
			}
		})
	}
}

// wantHistory checks that a finished game is in its player's lists and statistics, beside one that is still damaged.
func wantHistory(t *testing.T, s *storetest.Store, sound *play.Game, spoiltID int64) {
	t.Helper()
	ctx, end := t.Context(), sound.Leg.End()
	all := store.Filter{Player: s.Load(sound.PlayerID)}
	damaged := map[int64]bool{}
	for _, g := range must(s.Games(ctx, all, 0, 9)) {
		damaged[g.ID] = g.Damaged
	}
	ids := allGames(t, s, sound.PlayerID)
	if !slices.Equal(ids, slices.Sorted(maps.Keys(damaged))) || ids[0] != sound.ID || damaged[sound.ID] || !damaged[spoiltID] {
		t.Errorf("the games are %v, and of those listed these are damaged: %v", ids, damaged)
	}
	bests, err := s.Bests(ctx, all.Player)
	if !slices.Contains(bests, store.Best{Rules: end.Rules, Size: tiny, Score: end.Score}) {
		t.Errorf("the bests are %v (%v)", bests, err)
	}
	tallies, err := s.Tallies(ctx, all)
	if !slices.ContainsFunc(tallies, func(tally store.Tally) bool { return tally.Top == end.Board.Top() }) {
		t.Errorf("the tallies are %v (%v)", tallies, err)
	}
	if finals, err := s.FinalScores(ctx, all, 9); len(finals) != 1 || finals[0].Score != end.Score {
		t.Errorf("the final scores are %v (%v)", finals, err)
	}
}

func wantDamaged(t *testing.T, what string, err error) {
	t.Helper()
	if !errors.Is(err, fault.ErrDamaged) || errors.Is(err, fault.ErrStorage) {
		t.Errorf("%s: got %v, want damage and no storage fault", what, err)
	}
}

func TestADamagedEarlierLegCostsOnlyTheReplay(t *testing.T) {
	s, ctx := newStore(t), t.Context()
	g := s.Play(s.NewPlayer(roomy), track.LegMoves+1)
	read := func(how string) {
		_, err := s.Record(ctx, g)
		wantDamaged(t, "the record with a leg "+how, err)
		_, err = s.LegWith(ctx, g, 1)
		wantDamaged(t, "a leg that is "+how, err)
		g = s.Play(&s.Load(g.PlayerID).Game, 1)
	}
	s.Exec(`UPDATE legs SET leg = $1`, garbage)
	read("unreadable")
	s.Exec(`DELETE FROM legs`)
	read("missing")
}

func TestARaceWithADamagedGameIsDecided(t *testing.T) {
	s := newStore(t)
	race := s.RunningRace(roomy, anHour, "Ada", "Bo")
	s.Play(race.Entrants[1].Game, 30)
	s.Exec(`UPDATE games SET leg = $1 WHERE id = $2`, garbage, race.Entrants[0].Game.ID)
	s.SetClock(race.EndsAt)
	check(t, s.MeetDeadline(t.Context(), race.Key))
	if race = s.LoadRace(race.Key); race.Entrants[0].Won() || !race.Entrants[1].Won() {
		t.Errorf("the result is %v", race.Standings())
	}
}
