package coach

import (
	"slices"

	"live2048/game"
	"live2048/game/record"
)

// A Review is the coach's verdict on a game. If any of the game's positions has a
// goal, Accuracy, Judged and Agreed are about those positions alone.
type Review struct {
	// Accuracy is from 0 to 100, and falls with the Loss of the judged moves. It is 100 if there are none.
	Accuracy float64
	Judged   int // the moves that were not forced
	Agreed   int // those of them that were the best, or as good
	// Outlook is the final score that the coach would expect from each position,
	// from the start to the end.
	Outlook []float64
	// Mistakes are the five, at most, that mattered most, in move order.
	Mistakes []Mistake

	// Chances holds one for each move from the first on, for as long as there is a goal.
	Chances []Chances
	// Cliffs are the steep falls of the chance, in move order.
	Cliffs []Cliff
	// Ending tells why the game was lost. If a move was to blame, that is FatalMove, and among the Mistakes.
	Ending    Ending
	FatalMove int
}

// Chances are those of the goal around one move.
type Chances struct {
	Goal         game.Tile
	Best, Played float64 // of those two moves, before their new tile
}

// A Mistake is a move that was clearly worse than the best.
type Mistake struct {
	Move           int // counted from 1
	Played, Better game.Direction
	Loss           float64 // as in an Option

	// The rest is as in the position's Advice: the chances if it has a goal, and otherwise the risks.
	Goal                       game.Tile
	PlayedChance, BetterChance float64
	PlayedRisk, BetterRisk     float64
}

// cost is the chance that the mistake gives up, or the risk that it adds.
func (m Mistake) cost() float64 { return m.BetterChance - m.PlayedChance + m.PlayedRisk - m.BetterRisk }

// A Reviewer judges a game move by move, so that its caller can show progress,
// share a coach between games, and give up.
type Reviewer struct {
	steps []record.Step
	game  game.Game // before the next move to judge

	withGoal, withoutGoal tally
	outlook               []float64
	chances               []Chances
	mistakes              []Mistake // all that cost leastFatal or more
	lastChance            float64   // of the best move where the game ends
}

// NewReviewer prepares the review of a record. If the record holds a move that
// the rules refuse, the review ends before it.
func NewReviewer(r record.Record) *Reviewer {
	return &Reviewer{steps: r.Steps, game: game.From(r.Rules, r.Start)}
}

// Next judges one move, and reports whether another call is needed.
func (r *Reviewer) Next(c *Coach) (more bool) {
	if r.Done() < len(r.steps) {
		move := r.steps[r.Done()].Move
		if next, err := r.game.Replay(move); err != nil {
			r.steps = r.steps[:r.Done()]
		} else {
			r.judge(c, move.Direction)
			r.game = next
		}
	}
	more = r.Done() < len(r.steps)
	if !more && len(r.outlook) == r.Done() {
		advice := r.survey(c, false)
		r.lastChance = advice.Options[advice.Best].Chance
	}
	return more
}

// Done returns the number of moves gone through, forced ones included.
func (r *Reviewer) Done() int { return r.game.Moves }

// survey adds the current position to the outlook, and returns its advice. That
// is a hint's, except where there is no goal and nothing is at stake.
func (r *Reviewer) survey(c *Coach, atStake bool) Advice {
	rules, b := r.game.Rules, r.game.Board
	var advice Advice
	if atStake || Goal(rules, b) != game.Empty {
		advice, _ = c.Advise(rules, b) // a stuck board gets zero advice
	} else {
		advice, _ = c.think(rules, b, pace{})
	}
	r.outlook = append(r.outlook, float64(r.game.Score)+advice.Options[advice.Best].Value)
	return advice
}

func (r *Reviewer) judge(c *Coach, d game.Direction) {
	rules, b := r.game.Rules, r.game.Board
	advice := r.survey(c, Goal(rules, b) == game.Empty && risk(rules, b.Slide(d).Board, RiskMoves) >= leastFatal)
	best, played, counts := advice.Options[advice.Best], advice.Options[d], &r.withoutGoal
	if advice.Goal != game.Empty {
		r.chances, counts = append(r.chances, Chances{advice.Goal, best.Chance, played.Chance}), &r.withGoal
	}
	if _, choice := advice.runnerUp(); !choice {
		return
	}
	counts.add(&advice, d, b)
	m := Mistake{r.Done() + 1, d, advice.Best, played.Loss, advice.Goal, played.Chance, best.Chance, played.Risk, best.Risk}
	if m.cost() >= leastFatal {
		r.mistakes = append(r.mistakes, m)
	}
}

// Review returns the verdict on the moves so far. It is whole once Next has
// returned false.
func (r *Reviewer) Review() Review {
	counts := r.withoutGoal
	if len(r.chances) > 0 {
		counts = r.withGoal
	}
	review := Review{
		Accuracy: counts.accuracy(), Judged: counts.judged, Agreed: counts.agreed,
		Outlook: slices.Clone(r.outlook), Chances: slices.Clone(r.chances), Cliffs: r.cliffs(),
	}
	review.Ending, review.FatalMove = r.ending()
	review.Mistakes = gravest(r.mistakes, review.FatalMove)
	return review
}
