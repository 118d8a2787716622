// Package ranking holds the rules of the leaderboards: which there are, and
// what a game enters on each. It reads no clock and stores nothing.
package ranking

import (
	"fmt"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

// A Measure is what a leaderboard ranks by.
type Measure string

// The measures.
const (
	ByScore Measure = "score"
	BySpeed Measure = "speed" // the time to the winning tile
)

// HasSpeeds reports whether 2048 can be made on a size.
func HasSpeeds(size game.Size) bool { return size.HasRoomFor(game.WinningTile) }

// A Period is the span of a leaderboard. Days are UTC days, and weeks start on Monday.
type Period string

// The periods.
const (
	Today   Period = "today"
	Week    Period = "week"
	AllTime Period = "all"
)

// Periods returns every period, the shortest first.
func Periods() []Period { return []Period{Today, Week, AllTime} }

// A Leaderboard is the stored name of one ranking.
type Leaderboard string

// Of returns the leaderboard of the period that holds a time.
func Of(measure Measure, rules, size string, period Period, at play.Time) Leaderboard {
	span := "all"
	switch period {
	case Today:
		span = at.Day()
	case Week:
		year, week := at.UTC().ISOWeek()
		span = fmt.Sprintf("%d-W%02d", year, week)
	case AllTime:
	}
	return Leaderboard(string(measure) + "/" + rules + "/" + size + "/" + span)
}

// OfDaily returns the leaderboard of a day's challenge.
func OfDaily(day string) Leaderboard { return Leaderboard("daily/" + day) }

// An Entry is what one game has achieved on one leaderboard.
type Entry struct {
	Leaderboard Leaderboard
	Value       int64 // more is better: the score, or minus the milliseconds to the win
	MadeAt      play.Time
	GameID      int64
	ExpiresAt   play.Time // when the leaderboard's period is certainly over, or 0 for never
}

func (e Entry) beats(other Entry) bool {
	return e.Value > other.Value || (e.Value == other.Value && e.MadeAt < other.MadeAt)
}

// A Summary is the part of a game that its entries depend on.
type Summary struct {
	GameID int64
	play.Kind
	Rules, Size, Contest string
	OutOfMoves           bool
	Score                int64
	PlayedAt             play.Time
	Win                  play.Win
}

// Summarise returns the summary of a game.
func Summarise(g *play.Game) Summary {
	end := g.Leg.End()
	return Summary{g.ID, g.Kind, end.Rules.String(), end.Board.Size().String(), g.Contest, g.OutOfMoves(), end.Score, g.PlayedAt, g.Win}
}

// Entries returns what the game has achieved on the leaderboards whose period is not over.
func (s Summary) Entries(now play.Time) []Entry {
	credit := s.CountsFor()
	if credit.DailyResults && s.Score > 0 {
		return []Entry{{Leaderboard: OfDaily(s.Contest), Value: s.Score, MadeAt: s.PlayedAt, GameID: s.GameID}}
	}
	const day = 24 * time.Hour
	var entries []Entry
	add := func(measure Measure, value int64, at play.Time) {
		for period, expires := range map[Period]play.Time{Today: at.Add(day), Week: at.Add(7 * day), AllTime: 0} {
			if expires == 0 || expires > now {
				entries = append(entries, Entry{Of(measure, s.Rules, s.Size, period, at), value, at, s.GameID, expires})
			}
		}
	}
	if credit.Leaderboards && s.OutOfMoves {
		add(ByScore, s.Score, s.PlayedAt)
	}
	if credit.Leaderboards && s.Win.At != 0 {
		add(BySpeed, -s.Win.After, s.Win.At)
	}
	return entries
}

// Bests holds the best entry that some games have on each leaderboard.
type Bests map[Leaderboard]Entry

// Add keeps those of a game's entries that beat the best so far.
func (best Bests) Add(g Summary, now play.Time) {
	for _, entry := range g.Entries(now) {
		if earlier, ok := best[entry.Leaderboard]; !ok || entry.beats(earlier) {
			best[entry.Leaderboard] = entry
		}
	}
}
