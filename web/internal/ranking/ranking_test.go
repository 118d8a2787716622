package ranking

import (
	"maps"
	"slices"
	"testing"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

const day = 24 * time.Hour

// noon is on Saturday, 31 January 2026.
var noon = play.TimeOf(time.Date(2026, 1, 31, 12, 0, 0, 0, time.UTC))

func TestPeriodsTurnAtMidnightAndOnMonday(t *testing.T) {
	sunday := noon.Add(day / 2)
	for _, test := range []struct {
		period Period
		at     play.Time
		span   string
	}{
		{Today, sunday - 1, "2026-01-31"},
		{Today, sunday, "2026-02-01"},
		{Week, sunday.Add(day) - 1, "2026-W05"},
		{Week, sunday.Add(day), "2026-W06"},
		{Week, noon.Add(-33 * day), "2026-W01"}, // 29 December 2025
		{AllTime, noon, "all"},
	} {
		if got, want := Of(ByScore, "standard", "4x4", test.period, test.at), "score/standard/4x4/"+test.span; string(got) != want {
			t.Errorf("at %v: got %s, want %s", test.at.UTC(), got, want)
		}
	}
}

// finished returns a game that has ended at noon, after some edits.
func finished(edits ...func(*Summary)) Summary {
	s := Summary{GameID: 1, Kind: play.Kind{Origin: play.Dealt}, Rules: "r", Size: "s", OutOfMoves: true, Score: 500, PlayedAt: noon}
	for _, edit := range edits {
		edit(&s)
	}
	return s
}

func unfinished(s *Summary) { s.OutOfMoves = false }
func won(s *Summary)        { s.Win = play.Win{Move: 900, After: 7000, At: noon.Add(-day)} }
func daily(s *Summary)      { s.Origin, s.Contest = play.Daily, "2026-01-31" }
func assisted(s *Summary)   { s.Assisted = true }
func byProgram(s *Summary)  { s.Program = true }

func TestWhatAGameEnters(t *testing.T) {
	yesterday := noon.Add(-day)
	var (
		today     = Entry{"score/r/s/2026-01-31", 500, noon, 1, noon.Add(day)}
		week      = Entry{"score/r/s/2026-W05", 500, noon, 1, noon.Add(7 * day)}
		ever      = Entry{"score/r/s/all", 500, noon, 1, 0}
		speedDay  = Entry{"speed/r/s/2026-01-30", -7000, yesterday, 1, noon}
		speedWeek = Entry{"speed/r/s/2026-W05", -7000, yesterday, 1, noon.Add(6 * day)}
		speedEver = Entry{"speed/r/s/all", -7000, yesterday, 1, 0}
	)
	for name, test := range map[string]struct {
		game Summary
		now  play.Time
		want []Entry
	}{
		"finished":               {finished(), noon, []Entry{today, week, ever}},
		"almost a day later":     {finished(), noon.Add(day) - 1, []Entry{today, week, ever}},
		"a day later":            {finished(), noon.Add(day), []Entry{week, ever}},
		"a week later":           {finished(), noon.Add(7 * day), []Entry{ever}},
		"unfinished":             {finished(unfinished), noon, nil},
		"an unfinished win":      {finished(unfinished, won), yesterday, []Entry{speedDay, speedWeek, speedEver}},
		"won a day before":       {finished(won), noon, []Entry{today, week, ever, speedWeek, speedEver}},
		"assisted":               {finished(won, assisted), noon, nil},
		"by a program":           {finished(won, byProgram), noon, nil},
		"a race":                 {finished(won, func(s *Summary) { s.Origin = play.Race }), noon, nil},
		"a daily, for good":      {finished(daily, won, unfinished), noon.Add(99 * day), []Entry{{"daily/2026-01-31", 500, noon, 1, 0}}},
		"a daily without points": {finished(daily, func(s *Summary) { s.Score = 0 }), noon, nil},
		"a daily by a program":   {finished(daily, byProgram), noon, nil},
	} {
		got := test.game.Entries(test.now)
		if len(got) != len(test.want) || slices.ContainsFunc(test.want, func(e Entry) bool { return !slices.Contains(got, e) }) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestTheBestEntryIsTheHighestAndThenTheEarliest(t *testing.T) {
	games := []Summary{
		finished(won, func(s *Summary) { s.GameID, s.Score, s.PlayedAt = 1, 900, noon.Add(-30*day) }),
		finished(func(s *Summary) { s.GameID, s.PlayedAt = 2, noon+1 }),
		finished(func(s *Summary) { s.GameID = 3 }),
		finished(won, unfinished, func(s *Summary) { s.GameID, s.Win.After = 4, 6999 }),
	}
	want := map[Leaderboard]int64{
		"score/r/s/all": 1, "score/r/s/2026-W05": 3, "score/r/s/2026-01-31": 3, "speed/r/s/all": 4, "speed/r/s/2026-W05": 4,
	}
	for range 2 {
		got := map[Leaderboard]int64{}
		best := Bests{}
		for _, g := range games {
			best.Add(g, noon+1)
		}
		for leaderboard, entry := range best {
			got[leaderboard] = entry.GameID
		}
		if !maps.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		slices.Reverse(games)
	}
}

func TestASummaryTellsOfItsGame(t *testing.T) {
	board, err := game.ParseBoard("2,4,2/4,2,4")
	if err != nil {
		t.Fatal(err)
	}
	state := game.From(game.Roomy, board)
	state.Score = 500
	g := play.New(state, game.Seed{}, play.Daily, noon)
	want := finished(daily, won, func(s *Summary) { s.Rules, s.Size = "roomy", "2x3" })
	g.ID, g.Contest, g.Win = 1, want.Contest, want.Win
	if got := Summarise(&g); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
