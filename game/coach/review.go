package coach

import (
	"cmp"
	"slices"

	"live2048/game"
	"live2048/game/record"
)

const (
	// halfCredit is the loss at which a move earns half of its credit.
	halfCredit = 0.004
	// leastMistake is the share of the outlook that a mistake costs, at least.
	leastMistake = 0.005
	// episode is the distance in moves within which only the worst mistake counts.
	episode     = 10
	maxMistakes = 5
)

// A review searches as hints do while it is within its allowance of work, and
// less deeply when it is not. Untidy games would otherwise take much longer.
const (
	workPerMove = 3_500
	// A game shorter than this has the allowance of one this long.
	longGame  = 1_000
	headStart = 100 // moves
)

// A Review is the coach's verdict on a game.
type Review struct {
	// Accuracy is the mean credit of the judged moves, from 0 to 100. It is 100
	// if there are none.
	Accuracy float64
	Judged   int // the moves that were not forced
	Agreed   int // those of them that were the best, or nearly tied with it
	// Outlook is the final score that the coach would expect from each position,
	// from the start to the end.
	Outlook []float64
	// Mistakes are the five, at most, that mattered most, in move order.
	Mistakes []Mistake
}

// A Mistake is a move that was clearly worse than another.
type Mistake struct {
	Move           int // counted from 1
	Played, Better game.Direction
	Loss           float64 // as in an Option
}

// A Reviewer judges a game move by move, so that its caller can show progress,
// share a coach between games, and give up.
type Reviewer struct {
	steps []record.Step
	game  game.Game // before the next move to judge

	allowance      int // the work that is left
	judged, agreed int
	credit         float64
	outlook        []float64
	mistakes       []costlyMistake
}

type costlyMistake struct {
	Mistake
	points float64
}

// NewReviewer prepares the review of a record. If the record holds a move that
// the rules refuse, the review ends before it.
func NewReviewer(r record.Record) *Reviewer {
	allowance := workPerMove * max(longGame-len(r.Steps), headStart)
	return &Reviewer{steps: r.Steps, game: game.From(r.Rules, r.Start), allowance: allowance}
}

// Next judges one move, and reports whether another call is needed.
func (r *Reviewer) Next(c *Coach) (more bool) {
	if r.Done() < len(r.steps) {
		move := r.steps[r.Done()].Move
		if next, err := r.game.Replay(move); err != nil {
			r.steps = r.steps[:r.Done()]
		} else {
			r.judge(r.survey(c), move.Direction)
			r.game = next
		}
	}
	more = r.Done() < len(r.steps)
	if !more && len(r.outlook) == r.Done() {
		r.survey(c)
	}
	return more
}

// Done returns the number of moves gone through, forced ones included.
func (r *Reviewer) Done() int { return r.game.Moves }

// survey adds the current position to the outlook, and returns its advice.
func (r *Reviewer) survey(c *Coach) Advice {
	p := pace{enough: ampleWork}
	if r.allowance < 0 {
		p.enough = scantWork
	}
	advice, work := c.think(r.game.Rules, r.game.Board, p)
	r.allowance += workPerMove - work
	r.outlook = append(r.outlook, float64(r.game.Score)+advice.Options[advice.Best].Value)
	return advice
}

func (r *Reviewer) judge(advice Advice, played game.Direction) {
	if _, choice := advice.runnerUp(); !choice {
		return
	}
	loss := advice.Options[played].Loss
	r.judged++
	r.credit += halfCredit / (halfCredit + loss)
	if loss == 0 {
		r.agreed++
	}
	if points := loss * advice.Options[advice.Best].Value; points > leastMistake*r.outlook[r.Done()] {
		r.mistakes = append(r.mistakes, costlyMistake{Mistake{r.Done() + 1, played, advice.Best, loss}, points})
	}
}

// Review returns the verdict on the moves so far. It is whole once Next has
// returned false.
func (r *Reviewer) Review() Review {
	review := Review{
		Accuracy: 100, Judged: r.judged, Agreed: r.agreed,
		Outlook: slices.Clone(r.outlook), Mistakes: gravest(r.mistakes),
	}
	if r.judged > 0 {
		review.Accuracy = 100 * r.credit / float64(r.judged)
	}
	return review
}

// gravest picks the mistakes that cost the most points, one from an episode.
func gravest(all []costlyMistake) []Mistake {
	costliestFirst := func(a, b costlyMistake) int { return cmp.Compare(b.points, a.points) }
	var picked []Mistake
	for _, m := range slices.SortedStableFunc(slices.Values(all), costliestFirst) {
		near := func(p Mistake) bool { return max(p.Move-m.Move, m.Move-p.Move) <= episode }
		if len(picked) < maxMistakes && !slices.ContainsFunc(picked, near) {
			picked = append(picked, m.Mistake)
		}
	}
	slices.SortFunc(picked, func(a, b Mistake) int { return cmp.Compare(a.Move, b.Move) })
	return picked
}
