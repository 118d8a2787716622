package play

import "testing"

func TestWhatAGameCountsFor(t *testing.T) {
	counting := map[Kind]Credit{ // every other kind counts for nothing
		{Origin: Dealt}:                {Bests: true, Leaderboards: true, Lobby: true},
		{Origin: Dealt, Program: true}: {Bests: true, Lobby: true},
		{Origin: Daily}:                {DailyResults: true},
	}
	for _, origin := range []Origin{Dealt, Practice, Imported, Daily, Race} {
		for _, kind := range []Kind{{origin, false, false, ""}, {origin, false, true, ""}, {origin, true, false, ""}, {origin, true, true, ""}} {
			usual := counting[kind]
			held := Credit{Bests: usual.Bests}
			for ruling, want := range map[Ruling]Credit{"": usual, Allowed: usual, Copied: held, TooFast: held, Denied: held} {
				if kind.Ruling = ruling; kind.CountsFor() != want {
					t.Errorf("%+v counts for %+v, want %+v", kind, kind.CountsFor(), want)
				}
			}
		}
	}
}
