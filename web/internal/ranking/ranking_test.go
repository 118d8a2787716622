package ranking

import (
	"fmt"
	"maps"
	"math"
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

// summary returns a game that was last played at noon, after some edits.
func summary(edits ...func(*Summary)) Summary {
	s := Summary{GameID: 1, Kind: play.Kind{Origin: play.Dealt}, Rules: "r", Size: "s", Score: 500, PlayedAt: noon}
	for _, edit := range edits {
		edit(&s)
	}
	return s
}

func held(s *Summary)      { s.Ruling = play.Copied }
func split(s *Summary)     { s.Split = Split{Tile: 9, Took: 2000, At: noon.Add(-8 * day)} }
func won(s *Summary)       { s.Win = play.Win{Move: 900, After: 7000, At: noon.Add(-day)} }
func daily(s *Summary)     { s.Origin, s.Contest = play.Daily, "2026-01-31" }
func assisted(s *Summary)  { s.Assisted = true }
func byProgram(s *Summary) { s.Program = true }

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
		"a score":                {summary(), noon, []Entry{today, week, ever}},
		"almost a day later":     {summary(), noon.Add(day) - 1, []Entry{today, week, ever}},
		"a day later":            {summary(), noon.Add(day), []Entry{week, ever}},
		"a week later":           {summary(), noon.Add(7 * day), []Entry{ever}},
		"held":                   {summary(won, split, held), noon, nil},
		"a split":                {summary(split), noon, []Entry{today, week, ever, {"speed512/r/s/all", -2000, noon.Add(-8 * day), 1, 0}}},
		"just won":               {summary(won), yesterday, []Entry{today, week, ever, speedDay, speedWeek, speedEver}},
		"won a day before":       {summary(won), noon, []Entry{today, week, ever, speedWeek, speedEver}},
		"assisted":               {summary(won, assisted), noon, nil},
		"by a program":           {summary(won, byProgram), noon, nil},
		"a race":                 {summary(won, func(s *Summary) { s.Origin = play.Race }), noon, nil},
		"a daily, for good":      {summary(daily, won), noon.Add(99 * day), []Entry{{"daily/2026-01-31", 500, noon, 1, 0}}},
		"a daily without points": {summary(daily, func(s *Summary) { s.Score = 0 }), noon, nil},
		"a daily by a program":   {summary(daily, byProgram), noon, nil},
	} {
		got := test.game.Entries(test.now)
		if len(got) != len(test.want) || slices.ContainsFunc(test.want, func(e Entry) bool { return !slices.Contains(got, e) }) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

func TestTheBestEntryIsTheHighestAndThenTheEarliest(t *testing.T) {
	games := []Summary{
		summary(won, func(s *Summary) { s.GameID, s.Score, s.PlayedAt = 1, 900, noon.Add(-30*day) }),
		summary(func(s *Summary) { s.GameID, s.PlayedAt = 2, noon+1 }),
		summary(func(s *Summary) { s.GameID = 3 }),
		summary(won, func(s *Summary) { s.GameID, s.Score, s.Win.After = 4, 400, 6999 }),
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
	want := summary(daily, won, func(s *Summary) { s.Rules, s.Size = "roomy", "2x3" })
	g.ID, g.Contest, g.Win = 1, want.Contest, want.Win
	if got := Summarise(&g); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestABucketHoldsItsValueAndKeepsTheOrder(t *testing.T) {
	last := int64(math.MinInt64)
	for value := int64(-120_000); value < 120_000; value++ {
		bucket, highest := Bucket(value)
		same, _ := Bucket(highest)
		next, _ := Bucket(highest + 1)
		if bucket < last || highest < value || same != bucket || next <= bucket {
			t.Fatalf("%d is in bucket %d, up to %d", value, bucket, highest)
		}
		last = bucket
	}
}

func TestEachSizeHasItsOwnFastestRuns(t *testing.T) {
	for text, want := range map[string]string{"2x2": "[] 0", "2x3": "[7] 7", "2x4": "[8 9] 9", "3x3": "[8 9 10] 9", "4x4": "[9 10 11 12 13] 11", "8x8": "[11 12 13 14 15] 11"} {
		size, _ := game.ParseSize(text)
		if got := fmt.Sprintf("%d %d", SpeedTiles(size), UsualSpeedTile(size)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
		for _, tile := range SpeedTiles(size) {
			if got := Of(BySpeed(tile), "roomy", text, AllTime, noon).Subject(); got != (Subject{Rules: "roomy", Size: text, Tile: tile}) {
				t.Errorf("%s: the run to %d is read as %+v", text, tile.Value(), got)
			}
		}
	}
}
