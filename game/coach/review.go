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
	// Decisive is set if the choices mattered enough for the accuracy to say something.
	Decisive bool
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

// Cost is the chance that the move gives up.
func (c Chances) Cost() float64 { return max(c.Best-c.Played, 0) }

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

// Cost is the chance that the mistake gives up or, with no goal, the risk that it adds. The other two figures are 0.
func (m Mistake) Cost() float64 { return m.BetterChance - m.PlayedChance + m.PlayedRisk - m.BetterRisk }

// ThrewAway reports whether the mistake gave up at least half of the chance or, with no goal, of that of lasting.
func (m Mistake) ThrewAway() bool {
	if m.Goal == game.Empty {
		return m.Cost() >= (1-m.BetterRisk)/2
	}
	return m.Cost() >= m.BetterChance/2
}

// A Reviewer judges a game move by move, so that its caller can show progress,
// share a coach between games, and give up.
type Reviewer struct {
	steps []record.Step
	game  game.Game // before the next move to judge

	withGoal, withoutGoal tally
	chances               []Chances
	standings             []standing // one for each move
	spent                 int        // the work of the deeper searches without a goal
	mistakes              []Mistake  // all that cost something, however little
	lastChance            float64    // of the best move where the game ends
	finished              bool       // lastChance is known
}

// A standing is the chance of the goal before a move or, with no goal, that of lasting RiskMoves.
type standing struct {
	goal   game.Tile
	chance float64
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
	if !more && !r.finished {
		r.finished = true
		if rules, b := r.game.Rules, r.game.Board; Goal(rules, b) != game.Empty {
			advice, _ := c.Advise(rules, b) // a stuck board gets zero advice
			r.lastChance = advice.Options[advice.Best].Chance
		}
	}
	return more
}

// Done returns the number of moves gone through, forced ones included.
func (r *Reviewer) Done() int { return r.game.Moves }

// advice returns a hint's advice on the board of a move. With no goal that takes long, so the
// search stays shallow unless the move is risky, or looks worse and the review can still afford more.
func (r *Reviewer) advice(c *Coach, d game.Direction) Advice {
	const workPerMove, leastMoves = 1000, 1000
	rules, b := r.game.Rules, r.game.Board
	if Goal(rules, b) != game.Empty {
		advice, _ := c.Advise(rules, b) // a move was made, so the board is not stuck
		return advice
	}
	advice, _ := c.advise(rules, b, game.Empty, pace{})
	canAfford := r.spent < workPerMove*max(r.Done(), leastMoves)
	if played := advice.Options[d]; played.Risk < leastFatal && (played.AsGood || !canAfford) {
		return advice
	}
	advice, work := c.advise(rules, b, game.Empty, pace{enough: ampleWork})
	r.spent += work
	return advice
}

func (r *Reviewer) judge(c *Coach, d game.Direction) {
	advice, counts := r.advice(c, d), &r.withoutGoal
	best, played := advice.Options[advice.Best], advice.Options[d]
	r.standings = append(r.standings, standing{advice.Goal, max(advice.hope(advice.Best), advice.hope(d))})
	if advice.Goal != game.Empty {
		r.chances, counts = append(r.chances, Chances{advice.Goal, best.Chance, played.Chance}), &r.withGoal
	}
	if len(advice.Order()) == 1 {
		return
	}
	counts.add(&advice, d, r.game.Board)
	m := Mistake{
		Move: r.Done() + 1, Played: d, Better: advice.Best, Loss: played.Loss, Goal: advice.Goal,
		PlayedChance: played.Chance, BetterChance: best.Chance, PlayedRisk: played.Risk, BetterRisk: best.Risk,
	}
	if !played.AsGood && m.Cost() > 0 {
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
		Accuracy: counts.accuracy(), Judged: counts.judged, Agreed: counts.agreed, Decisive: counts.atStake >= leastDecisive,
		Chances: slices.Clone(r.chances), Cliffs: r.cliffs(),
	}
	review.Ending, review.FatalMove = r.ending()
	review.Mistakes = gravest(r.mistakes, review.FatalMove)
	return review
}
