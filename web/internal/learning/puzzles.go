package learning

import (
	"slices"

	"live2048/game/puzzle"
	"live2048/web/internal/play"
)

// A Try is how a player's first go at a puzzle went. A wrong move or a look at the answer fails it.
type Try struct {
	Puzzle int
	Solved bool
	At     play.Time
}

// Tries are a player's, oldest first.
type Tries []Try

// Of returns the try at a puzzle, or nil.
func (tries Tries) Of(number int) *Try {
	if i := slices.IndexFunc(tries, func(t Try) bool { return t.Puzzle == number }); i >= 0 {
		return &tries[i]
	}
	return nil
}

// Solved counts those that were.
func (tries Tries) Solved() (n int) {
	for _, t := range tries {
		if t.Solved {
			n++
		}
	}
	return n
}

// Streak counts those that were solved since the last failure.
func (tries Tries) Streak() (n int) {
	for n < len(tries) && tries[len(tries)-1-n].Solved {
		n++
	}
	return n
}

// Grade returns the one that suits the player. It takes three solved puzzles to rise as far as one failure
// drops, so it settles where three in four are solved. Until the first failure it rises twice as fast.
func (tries Tries) Grade() int {
	const perGrade = 3
	steps, rise := 0, 2
	for _, t := range tries {
		// A puzzle from a link may be far too easy or too hard, and then its result tells nothing.
		switch p, _ := puzzle.Numbered(t.Puzzle); {
		case t.Solved && p.Grade >= steps/perGrade:
			steps = min(steps+rise, perGrade*puzzle.Grades-1)
		case !t.Solved && p.Grade <= steps/perGrade+2:
			steps, rise = max(steps-perGrade, 0), 1
		}
	}
	return 1 + steps/perGrade
}

// Next returns the first puzzle that the player has not tried, of the grade nearest to theirs. It reports false once they have tried all.
func (tries Tries) Next() (next puzzle.Puzzle, ok bool) {
	tried, grade := map[int]bool{}, tries.Grade()
	for _, t := range tries {
		tried[t.Puzzle] = true
	}
	distance := func(p *puzzle.Puzzle) int { return max(p.Grade-grade, grade-p.Grade) }
	for _, p := range puzzle.All() {
		if !tried[p.Number] && (!ok || distance(&p) < distance(&next)) {
			next, ok = p, true
		}
	}
	return next, ok
}

// PuzzleOfTheDay returns the same one for everyone, of a middle grade, for each day in UTC.
func PuzzleOfTheDay(now play.Time) puzzle.Puzzle {
	const among = 4000 // so that adding puzzles changes no day's
	var middling []int
	// From the last one down, as players meet them from the first one up.
	for _, p := range slices.Backward(puzzle.All()[:among]) {
		if p.Grade >= 3 && p.Grade <= 5 {
			middling = append(middling, p.Number)
		}
	}
	const firstDay = 20_800 // since 1970
	days := int(now.Sub(0)/day) - firstDay
	return puzzle.All()[middling[(days%len(middling)+len(middling))%len(middling)]-1]
}
