package live

import (
	"strings"
	"testing"
	"time"

	"live2048/web/internal/contest"
	"live2048/web/internal/fault"
	"live2048/web/internal/pgtest"
	"live2048/web/internal/play"
	"live2048/web/internal/store/storetest"
)

var aMinute = contest.Goal{Length: time.Minute}

// decided waits for a race's result. It reads the store alone, which decides nothing.
func decided(t *testing.T, s *storetest.Store, key string) (race contest.Race) {
	t.Helper()
	eventually(t, "the race is decided", func() bool {
		race = s.LoadRace(key)
		return race.Phase() == contest.Decided
	})
	return race
}

func wantResult(t *testing.T, race contest.Race, why contest.Ending, at play.Time, winner int) {
	t.Helper()
	if race.Ending != why || race.EndsAt != at || !race.Entrants[winner].Won() || race.Entrants[1-winner].Won() {
		t.Errorf("got %v by %q at %v; want lane %d to win by %q at %v", race.Standings(), race.Ending, race.EndsAt.UTC(), winner, why, at.UTC())
	}
}

func TestTheHubEndsARaceThatNobodyLooksAt(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	h := hubOn(s)
	run(t, h, nil)
	race := s.RunningRace(storetest.Roomy, aMinute, "Ada", "Bo")
	s.Play(race.Entrants[1].Game, 30)

	s.SetClock(race.EndsAt - 1)
	next, err := h.MeetDeadlines(t.Context())
	if early := s.LoadRace(race.Key); err != nil || next != race.EndsAt || early.Phase() != contest.Running {
		t.Fatalf("just before the end, the next deadline is %v and the ending %q (%v)", next.UTC(), early.Ending, err)
	}
	s.SetClock(race.EndsAt)
	wantResult(t, decided(t, s, race.Key), contest.TimeUp, race.EndsAt, 1)
}

func TestTheHubMeetsADeadlineFromBeforeARestart(t *testing.T) {
	t.Parallel()
	for name, downtime := range map[string]time.Duration{"still to come": time.Second, "missed": time.Hour} {
		t.Run(name, func(t *testing.T) {
			database := pgtest.Database(t)
			s := storetest.Open(t, database)
			stop := run(t, hubOn(s), nil)
			race := s.RunningRace(storetest.Roomy, aMinute, "Ada", "Bo")
			s.Play(race.Entrants[1].Game, 30)
			stop()
			check(t, s.DB.Close())

			s = storetest.Open(t, database)
			s.SetClock(race.StartsAt.Add(downtime))
			run(t, hubOn(s), nil)
			s.SetClock(max(s.Now(), race.EndsAt))
			wantResult(t, decided(t, s, race.Key), contest.TimeUp, race.EndsAt, 1)
		})
	}
}

func TestTheHubEndsARaceThatStandsStill(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	race := s.RunningRace(storetest.Tiny, contest.Goal{Tile: 11, Length: time.Hour}, "Ada", "Bo")
	stuck := s.Finish(race.Entrants[0].Game)
	s.SetClock(stuck.PlayedAt.Add(contest.StallTime))
	run(t, hubOn(s), nil)
	wantResult(t, decided(t, s, race.Key), contest.Stalled, s.Now(), 0)
}

func TestADamagedRaceHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	s := storetest.Open(t, pgtest.Database(t))
	spoilt, sound := s.RunningRace(storetest.Roomy, aMinute, "Ada", "Bo"), s.RunningRace(storetest.Roomy, aMinute, "Cy", "Di")
	s.Exec(`UPDATE contests SET size = '?' WHERE key = $1`, spoilt.Key)
	s.SetClock(sound.EndsAt)
	run(t, hubOn(s), nil)
	decided(t, s, sound.Key)
	eventually(t, "the damage is logged", func() bool { return strings.Contains(s.Logged(), fault.ErrDamaged.Error()) })
}
