package play

import "testing"

func TestWhatAGameCountsFor(t *testing.T) {
	counting := map[Kind]Credit{ // every other kind counts for nothing
		{Origin: Dealt}:                {Bests: true, Leaderboards: true, Lobby: true},
		{Origin: Dealt, Program: true}: {Bests: true, Lobby: true},
		{Origin: Daily}:                {DailyResults: true},
	}
	for _, origin := range []Origin{Dealt, Practice, Imported, Daily, Race} {
		for _, kind := range []Kind{{origin, false, false}, {origin, false, true}, {origin, true, false}, {origin, true, true}} {
			if got := kind.CountsFor(); got != counting[kind] {
				t.Errorf("%+v counts for %+v, want %+v", kind, got, counting[kind])
			}
		}
	}
}
