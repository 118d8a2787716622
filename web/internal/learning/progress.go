package learning

import (
	"cmp"
	"math"
	"slices"
	"time"

	"live2048/game"
	"live2048/game/coach/rival"
	"live2048/game/habit"
	"live2048/game/record"
	"live2048/web/internal/play"
)

const (
	// MaxResults is the number of a player's latest games that their progress is read from.
	MaxResults = 1000
	maxWeeks   = 12
	// A trend compares two runs of games, of so many each. The recent games also make a player's present form.
	leastGames, recentGames = 5, 20
	// LeastForTrend is the number of games from which there is a trend.
	LeastForTrend = 2 * leastGames
)

// A Result is how a game ended.
type Result struct {
	At    play.Time
	Rules string
	Top   game.Tile
	Score int64
	Summary
}

// A Summary is how a game was played. It is empty until that has been worked out.
type Summary struct {
	Level  rival.Level   `json:",omitempty"` // the nearest; none under rules for which levels have no chances
	Habits []habit.Habit `json:",omitempty"`
}

// Summarise reads a 4x4 game.
func Summarise(r record.Record) (s Summary) {
	if rival.HasChances(r.Rules, r.Start.Size(), game.WinningTile) {
		s.Level = rival.Nearest(r)
	}
	var tally habit.Tally
	b := r.Start
	for _, step := range r.Steps {
		tally.Add(r.Rules, b, step.Direction)
		b = b.Slide(step.Direction).Board.With(step.Cell, step.Tile)
	}
	s.Habits = tally.Habits()
	return s
}

// A Form is what is usual in some games: the middle tile, score and level, and the habits of all their moves.
type Form struct {
	Games  int
	Top    game.Tile
	Score  int64
	Level  rival.Level
	Habits []habit.Habit
}

// FormOf returns the form of some games.
func FormOf(results []Result) Form {
	f := Form{Games: len(results)}
	var tops []game.Tile
	var scores []int64
	var ranks []int
	totals := map[habit.Kind]habit.Habit{}
	for _, r := range results {
		tops, scores = append(tops, r.Top), append(scores, r.Score)
		if r.Level.Valid() {
			ranks = append(ranks, slices.Index(rival.Levels(), r.Level))
		}
		for _, h := range r.Habits {
			totals[h.Kind] = habit.Habit{Kind: h.Kind, Held: totals[h.Kind].Held + h.Held, Of: totals[h.Kind].Of + h.Of}
		}
	}
	if f.Top, f.Score = middle(tops), middle(scores); ranks != nil {
		f.Level = rival.Levels()[middle(ranks)]
	}
	for _, kind := range []habit.Kind{habit.Corner, habit.Row, habit.Chain, habit.Safety} {
		if totals[kind].Of > 0 {
			f.Habits = append(f.Habits, totals[kind])
		}
	}
	return f
}

// middle returns the median, or the higher of the two in the middle.
func middle[T cmp.Ordered](values []T) (median T) {
	if slices.Sort(values); len(values) > 0 {
		median = values[len(values)/2]
	}
	return median
}

// Comparable returns the results under the rules of most recent games, as scores under others would tell of no change in the player.
func (l *Learner) Comparable() []Result {
	counts, usual := map[string]int{}, ""
	for _, r := range l.Results[:min(len(l.Results), recentGames)] {
		if counts[r.Rules]++; counts[r.Rules] > counts[usual] {
			usual = r.Rules
		}
	}
	return slices.DeleteFunc(slices.Clone(l.Results), func(r Result) bool { return r.Rules != usual })
}

// Form returns that of the recent games.
func (l *Learner) Form() Form {
	results := l.Comparable()
	return FormOf(results[:min(len(results), recentGames)])
}

// A Trend compares a player's latest games with as many before.
type Trend struct {
	Verdict     Verdict
	Before, Now Form
}

// A Verdict tells whether a player has changed.
type Verdict string

// The verdicts.
const (
	TooFew  Verdict = "few"
	Unclear Verdict = "unclear" // any difference is within what luck gives
	Better  Verdict = "better"
	Worse   Verdict = "worse"
)

// Trend claims a change only if the scores of the latest games, and of those before, differ by more than luck would make them 1 time in 100.
func (l *Learner) Trend() Trend {
	results := l.Comparable()
	n := min(len(results)/2, recentGames)
	if n < leastGames {
		return Trend{Verdict: TooFew}
	}
	now, before := results[:n], results[n:2*n]
	t := Trend{Unclear, FormOf(before), FormOf(now)}
	// The Mann-Whitney test: of all pairs with one game from each run, how many more has the later one won than lost?
	lead := 0
	for _, a := range now {
		for _, b := range before {
			lead += cmp.Compare(a.Score, b.Score)
		}
	}
	const oneInHundred = 2.58 // standard deviations
	switch z := float64(lead) / math.Sqrt(float64(n*n*(2*n+1))/3); {
	case z > oneInHundred:
		t.Verdict = Better
	case z < -oneInHundred:
		t.Verdict = Worse
	}
	return t
}

// A Week runs from a Monday, in UTC.
type Week struct {
	Start time.Time
	Form
	Tried, Solved int // puzzles
}

// Weeks returns the latest in which the player has finished a game or tried a puzzle, the newest first.
func (l *Learner) Weeks() (weeks []Week) {
	startOf := func(t play.Time) time.Time { return t.UTC().Truncate(7 * day) } // the year 1 began on a Monday
	results, tries := map[time.Time][]Result{}, map[time.Time]Tries{}
	var starts []time.Time
	for _, r := range l.Comparable() {
		results[startOf(r.At)], starts = append(results[startOf(r.At)], r), append(starts, startOf(r.At))
	}
	for _, t := range l.Tries {
		tries[startOf(t.At)], starts = append(tries[startOf(t.At)], t), append(starts, startOf(t.At))
	}
	slices.SortFunc(starts, func(a, b time.Time) int { return b.Compare(a) })
	starts = slices.Compact(starts)
	for _, start := range starts[:min(len(starts), maxWeeks)] {
		weeks = append(weeks, Week{start, FormOf(results[start]), len(tries[start]), tries[start].Solved()})
	}
	return weeks
}
