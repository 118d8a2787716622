package ranking

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"live2048/game"
	"live2048/web/internal/play"
)

// Bucket returns a value cut to three significant digits, and the highest value that gives the same.
func Bucket(value int64) (bucket, highest int64) {
	width := int64(1)
	for max(value, -value)/width >= 1000 {
		width *= 10
	}
	if bucket = value - value%width; value < 0 {
		return bucket, bucket
	}
	return bucket, bucket + width - 1
}

// An Entry is what one game has achieved on one leaderboard.
type Entry struct {
	Leaderboard Leaderboard
	Value       int64 // more is better: the score, or minus the milliseconds to the tile
	MadeAt      play.Time
	GameID      int64
	ExpiresAt   play.Time // when the leaderboard's period is certainly over, or 0 for never
}

func (e Entry) beats(other Entry) bool {
	return e.Value > other.Value || (e.Value == other.Value && e.MadeAt < other.MadeAt)
}

// Shown is the number of rows that a leaderboard shows. The best Checked are checked, so that others are ready to move up.
const (
	Shown   = 25
	Checked = 2 * Shown
)

// A Check tells how far an entry's game has been checked for copying.
type Check struct {
	Trusted  bool // by an operator, or as it ranked before there were checks
	PlayedAt play.Time
	Score    int64
}

// Covers reports whether all moves up to an entry have been checked.
func (c Check) Covers(e Entry) bool { return c.PlayedAt >= e.MadeAt }

// Vouches reports whether an entry may be shown near the top. A score that is still growing stays
// while its newest moves are checked. One below some hundred moves' worth could not fail.
func (c Check) Vouches(e Entry) bool {
	const unjudgeable = 400
	return c.Trusted || c.Covers(e) || (e.Value > 0 && e.Value <= 4*c.Score+unjudgeable)
}

// A Split is the move that first made one of the SpeedTiles, other than the winning tile.
type Split struct {
	Tile game.Tile
	Took int64 // milliseconds from the first move
	At   play.Time
}

// SplitOf returns the split of a move in a game that ranks or may yet, or else the zero Split.
func SplitOf(before, after *play.Game) Split {
	end := after.Leg.End()
	top := end.Board.Top()
	if top <= before.State().Board.Top() || top == game.WinningTile || after.Origin != play.Dealt || after.Assisted || after.Program ||
		!slices.Contains(SpeedTiles(end.Board.Size()), top) {
		return Split{}
	}
	return Split{top, end.Elapsed.Milliseconds(), after.PlayedAt}
}

// A Summary is the part of a game that its entries depend on, with at most one of its splits.
type Summary struct {
	GameID int64
	play.Kind
	Rules, Size, Contest string
	Score                int64
	PlayedAt             play.Time
	Win                  play.Win
	Split                Split
}

// Summarise returns the summary of a game.
func Summarise(g *play.Game) Summary {
	end := g.Leg.End()
	return Summary{g.ID, g.Kind, end.Rules.String(), end.Board.Size().String(), g.Contest, end.Score, g.PlayedAt, g.Win, Split{}}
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
		for i, expires := range [...]play.Time{at.Add(day), at.Add(7 * day), 0} {
			if expires == 0 || expires > now {
				entries = append(entries, Entry{Of(measure, s.Rules, s.Size, Periods()[i], at), value, at, s.GameID, expires})
			}
		}
	}
	if credit.Leaderboards && s.Score > 0 {
		add(ByScore, s.Score, s.PlayedAt)
	}
	if credit.Leaderboards && s.Win.At != 0 {
		add(BySpeed(game.WinningTile), -s.Win.After, s.Win.At)
	}
	if credit.Leaderboards && s.Split.Tile != game.Empty {
		add(BySpeed(s.Split.Tile), -s.Split.Took, s.Split.At)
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

// All returns the entries in the order of their leaderboards.
func (best Bests) All() []Entry {
	return slices.SortedFunc(maps.Values(best), func(a, b Entry) int { return cmp.Compare(a.Leaderboard, b.Leaderboard) })
}
